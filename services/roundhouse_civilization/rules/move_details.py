"""The details of each listed move: its subjects and its preview. Only clients ask for these, not bots."""

from collections.abc import Iterator

from google.protobuf.message import Message

from roundhouse_civilization.rules import previews
from roundhouse_civilization.rules.core.steps import Option, options_of
from roundhouse_civilization.rules.decision_context import about
from roundhouse_civilization.rules.hexes import Space, around, read_space
from roundhouse_civilization.rules.state import Figure, State, Task
from roundhouse_proto.civilization.v1 import moves_pb2 as moves
from roundhouse_proto.game.v1.game_pb2 import Details, Subject


def details(state: State, seat: int, move: Message) -> Details:
    """One move's details. The first call computes those of all moves, since they share a path search."""
    known: dict[tuple[type, bytes], Details] | None = state.memo.get("details")
    if known is None:
        task = state.task_stack[-1]
        known, by_space = {}, previews.of_spaces(state, task)
        for option in options_of(state, task):
            if isinstance(option.move, moves.PickSpace):
                outcome = by_space.get(read_space(option.move.space))
            else:
                outcome = previews.of_move(state, task, option.move)
            subjects = list(_subjects(state, task, option))
            if outcome and isinstance(option.move, moves.PlaceTile):
                subjects += [_space(read_space(land.space)) for land in outcome.lands]
            known[_key(option.move)] = Details(subjects=subjects, civilization=outcome)
        state.memo["details"] = known
    return known[_key(move)]


def _key(move: Message) -> tuple[type, bytes]:
    return type(move), move.SerializeToString()


def _subjects(state: State, task: Task, option: Option) -> Iterator[Subject]:
    seat = task.arguments["seat"]
    match move := option.move:
        case moves.PickCard():
            yield from _row_card(
                state, task.arguments["rival"] if task.step == "plunder" else seat, move.position
            )
        case moves.PickSpace():
            space = read_space(move.space)
            yield _space(space)
            if task.step == "strike":
                yield from (_space(other) for other in around(space) if other in state.board.lands)
        case moves.PickFigure():
            yield from _figure(state, Figure.read(move.figure))
        case moves.PickComponent():
            yield Subject(kind="component", id=move.id)
        case moves.PickPlayer():
            yield Subject(kind="seat", id=str(move.seat))
        case moves.PickDiplomacy():
            yield Subject(kind="component", id=move.diplomacy.card)
            if move.diplomacy.HasField("giver"):
                yield Subject(kind="seat", id=str(move.diplomacy.giver))
        case moves.PlaceTile():
            yield Subject(kind="tile", id=move.placement.tile)
        case moves.Spend():
            yield Subject(kind="component", id=move.token)
            if move.use != "resource":
                yield from _row_card(state, seat, move.position)
        case moves.PickOption():
            # The move names a drawn tile only by its place in the hand, which keeps it secret.
            if tile := option.label.arguments.get("tile"):
                yield Subject(kind="tile", id=str(tile))
            elif (context := about(state)).HasField("space"):
                yield _space(read_space(context.space))


def _space(space: Space) -> Subject:
    return Subject(kind="space", id="{},{}".format(*space))


def _row_card(state: State, seat: int, position: int) -> Iterator[Subject]:
    yield Subject(kind="row_card", id=f"{seat}/{position}")
    yield Subject(kind="component", id=state.players[seat].row[position].card.id)


def _figure(state: State, figure: Figure) -> Iterator[Subject]:
    yield Subject(kind="figure", id="{}/{}/{}".format(*figure))
    if space := state.figures[figure]:
        yield _space(space)
