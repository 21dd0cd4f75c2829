"""Previews: what a listed move would lead to, as far as that is known before any die or draw."""

from collections import defaultdict

from google.protobuf.message import Message

from roundhouse_civilization.rules.board import CAPITAL_TILES, Placement
from roundhouse_civilization.rules.core import combat, movement, paths
from roundhouse_civilization.rules.core.combat_result import with_totals
from roundhouse_civilization.rules.core.map_setup import capital_placements
from roundhouse_civilization.rules.core.steps import BatchBuilder
from roundhouse_civilization.rules.hexes import Space, read_space, write_space
from roundhouse_civilization.rules.state import Figure, State, Task
from roundhouse_proto.civilization.v1 import events_pb2 as events
from roundhouse_proto.civilization.v1 import moves_pb2 as moves
from roundhouse_proto.civilization.v1 import pieces_pb2 as pieces
from roundhouse_proto.civilization.v1.details_pb2 import Outcome


def of_spaces(state: State, task: Task) -> dict[Space, Outcome]:
    """The previews for all the spaces that may be picked, computed together."""
    if task.step == "travel":
        return _figure_moves(state, task)
    if task.step == "site_capital":
        return _capital_sites(state, state.players[task.arguments["seat"]].capital_tile)
    return {}


def of_move(state: State, task: Task, move: Message) -> Outcome | None:
    """The preview for a move that picks no space, if it has one."""
    if isinstance(move, moves.PlaceTile):
        laid = move.placement
        return _tile(laid.tile, Placement(laid.side, read_space(laid.anchor), laid.rotation))
    if task.step == "pick_target":
        army, space = task.arguments["figure"], task.arguments["trail"][-1]
        targets = [target for target in paths.targets(state, army.seat, space) if _is_picked(target, move)]
        return Outcome(combats=[_combat_preview(state, army, space, target) for target in targets])
    return None


def _tile(tile: str, placement: Placement) -> Outcome:
    return Outcome(
        lands=placement.lands(tile),
        capital=write_space(placement.star(tile)) if tile in CAPITAL_TILES else None,
    )


def _capital_sites(state: State, tile: str) -> dict[Space, Outcome]:
    """Only a site with a single placement has a preview. The next decision shows the others' choices."""
    by_site = defaultdict(list)
    for placement in capital_placements(state):
        by_site[placement.star(tile)].append(placement)
    return {star: _tile(tile, found[0]) for star, found in by_site.items() if len(found) == 1}


def _figure_moves(state: State, task: Task) -> dict[Space, Outcome]:
    arguments = task.arguments
    figure = arguments["figure"]
    move_range = movement.move_range(
        state, figure, arguments["count"], arguments.get("trail", ()), arguments.get("position", 0)
    )
    outcomes = {}
    for space, path in move_range.paths.items():
        targets = paths.targets(state, figure.seat, space) if figure.kind == "army" else []
        combats = [_combat_preview(state, figure, space, target) for target in targets]
        outcomes[space] = Outcome(path=map(write_space, path), combats=combats)
    return outcomes


def _is_picked(target: paths.Obstacle, move: Message) -> bool:
    if target.figure:
        return move == moves.PickFigure(figure=target.figure.message())
    return move == moves.PickOption(id=target.kind)


def _combat_preview(state: State, army: Figure, space: Space, target: paths.Obstacle) -> pieces.Combat:
    """The combat as it would begin, found by running the real rules on a copy up to the dice."""
    batch = BatchBuilder(state)
    batch.apply([events.FigureMoved(figure=army.message(), space=write_space(space))])
    figures = (target.figure,) if target.figure else ()
    batch.apply(combat.begin_combat(batch.state, army, space, target.kind, target.seat, figures))
    assert batch.state.combat is not None
    return with_totals(batch.state.combat)
