"""Bots playing whole games in this process."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from roundhouse.bots import Bot, bot
from roundhouse.bots.custom import CustomBot
from roundhouse.engine import new_game
from roundhouse_kernel.messages import Refusal

ROUND_LIMIT = 100


class SelfPlayResult(NamedTuple):
    finished: bool
    """True if the game ended by its own rules, and not at the round limit."""
    moves: int
    bots: list[str]
    places: list[int]
    scores: list[int]
    rounds: int


def play_games(title: str, bots: Sequence[str], games: int, seed: int) -> Iterator[SelfPlayResult]:
    """Each bot is a built-in name or `module:Class`. They move one seat to the left from game to game."""
    seeds = Random(f"{seed}")
    for number in range(games):
        seated = [bots[(seat - number) % len(bots)] for seat in range(len(bots))]
        yield _play(title, seated, seeds)


def _bot(name: str, seed: int) -> Bot:
    return CustomBot(name, seed) if ":" in name else bot(name, seed)


def _play(title: str, names: list[str], seeds: Random) -> SelfPlayResult:
    game = new_game(title, len(names), seed=seeds.getrandbits(64))
    bots = [_bot(name, seed=seeds.getrandbits(64)) for name in names]
    moves = 0
    while (seat := game.next_seat) is not None and game.round <= ROUND_LIMIT:
        move = bots[seat].choose(game.view(seat))
        try:
            game.play(move)
        except Refusal as refusal:
            raise Refusal(
                "bot_move_refused",
                "The bot {bot} chose an illegal move: {reason}",
                bot=names[seat],
                reason=str(refusal),
            ) from refusal
        moves += 1
    by_seat = sorted(game.standings(), key=lambda standing: standing.seat)
    return SelfPlayResult(
        game.finished, moves, names, [s.place for s in by_seat], [s.score for s in by_seat], game.round
    )
