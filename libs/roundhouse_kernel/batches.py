"""Runs one service's rules over a state, for both the services and the in-process engine.

Each function changes the state in place, but not before a move has been accepted.
"""

from collections.abc import Sequence

from google.protobuf.message import Message

from roundhouse_kernel.envelope import move_kind
from roundhouse_kernel.messages import Refusal, Who
from roundhouse_kernel.rules import Batch, Fold, Rules, S, Title, Turn

MAX_REACTIONS = 10_000


def open_game(title: Title[S], state: S, players: int, options: Message, seed: bytes) -> Batch:
    """Set up a game on an empty state."""
    if players not in title.players:
        raise Refusal(
            "player_count",
            "{title} is for {least} to {most} players, not {players}.",
            title=title.name,
            least=title.players[0],
            most=title.players[-1],
            players=players,
        )
    events = title.set_up(players, options, seed)
    return Batch(events, _apply(title.fold, state, events))


def take_move(fold: Fold[S], rules: Rules[S], state: S, seat: int, move: Message) -> Batch:
    """Decide a move, then react for as long as play stays with this service."""
    before = fold.next(state)
    check_turn(before, seat, move)
    events = list(rules.decide(state, seat, move))
    turn = _react(fold, rules, state, _apply(fold, state, events), events)
    kind = move_kind(move)
    aside, out_of_turn = kind.any_time and turn == before, kind.out_of_turn and seat not in before.seats
    return Batch(events, turn, seat, move, aside, out_of_turn)


def take_over(fold: Fold[S], rules: Rules[S], state: S) -> Batch | None:
    """React for as long as play is with this service; None if it is not."""
    events: list[Message] = []
    turn = _react(fold, rules, state, fold.next(state), events)
    return Batch(events, turn) if events else None


def check_turn(turn: Turn, seat: int, move: Message) -> None:
    """Checks only whose turn it is. The move's service checks the step, as it can say what is wrong."""
    if turn.finished:
        raise Refusal("game_over", "The game is over.")
    if turn.settling:
        raise Refusal("settling", "The game is still settling after the last move.")
    if seat not in turn.seats and not (move_kind(move).any_time or move_kind(move).out_of_turn):
        raise Refusal(
            "out_of_turn", "It is not your turn: the game waits for {player}.", player=Who(turn.seats[0])
        )


def wrong_title() -> Refusal:
    return Refusal("wrong_title", "That is a move of another game.")


def _apply(fold: Fold[S], state: S, events: Sequence[Message]) -> Turn:
    for event in events:
        fold.evolve(state, event)
    return fold.next(state)


def _react(fold: Fold[S], rules: Rules[S], state: S, turn: Turn, events: list[Message]) -> Turn:
    for _ in range(MAX_REACTIONS):
        if turn.seats or rules.service not in turn.services:
            return turn
        reaction = rules.react(state)
        events += reaction
        turn = _apply(fold, state, reaction)
    raise RuntimeError(f"{rules.service} does not get past the {turn.step} step")
