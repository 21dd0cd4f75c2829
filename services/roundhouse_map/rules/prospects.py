"""Every tile lay and station open to a corporation, with the hex that results, for what-if to rank."""

from collections.abc import Iterator
from itertools import permutations

from roundhouse_kernel.envelope import wrap
from roundhouse_kernel.errors import Conflict, Forbidden
from roundhouse_kernel.rules import Choice
from roundhouse_kernel.yield_points import checkpointed
from roundhouse_map.rules import tokens, track
from roundhouse_proto.game.v1.game_pb2 import Move
from roundhouse_proto.rail.v1.events_pb2 import TileLaid
from roundhouse_proto.rail.v1.moves_pb2 import LayTile, PlaceToken
from roundhouse_proto.routes.v1.routes_pb2 import Token as PlacedToken
from roundhouse_proto.routes.v1.what_if_pb2 import Build, Prospect, Prospects, Seating
from roundhouse_rail.board import tile_face
from roundhouse_rail.components import BANK_CASH
from roundhouse_rail.routes.checks import check
from roundhouse_rail.routes.position import Position
from roundhouse_rail.state import OperatingTurn, State, Step
from roundhouse_rail.turn import current_step


def in_game(state: State) -> Prospects:
    """In the track step, stations are those that could be placed if no more track were laid."""
    if not state.what_if:
        raise Forbidden("what_if_off", "What-if is turned off in this game.")
    step = current_step(state)
    if step not in (Step.TRACK, Step.TOKEN, Step.NWR_TILE):
        raise nothing_to_build()
    prospects = list(_prospects(state, step))
    for prospect in prospects:
        prospect.build.move.seat = state.president(state.operator.id)
    return Prospects(position=Position.from_state(state).message(), prospects=prospects)


def in_position(position: Position) -> Prospects:
    """The builds at the start of a turn, with unlimited money and no private in the way."""
    check(position)
    state = State(phase=position.phase, layout=position.layout(), turn=OperatingTurn(position.corporation))
    state.cash[position.corporation] = BANK_CASH
    for corporation in state.corporations:
        state.update_corporation(
            corporation, stations_placed=sum(token.owner == corporation for token in position.tokens)
        )
    return Prospects(position=position.message(), prospects=_prospects(state, Step.TRACK))


def nothing_to_build() -> Conflict:
    return Conflict("nothing_to_build", "What-if is for the track and token steps of a game of 1882.")


def _prospects(state: State, step: Step) -> Iterator[Prospect]:
    if step is Step.NWR_TILE:
        yield from (_lay(state, choice) for choice in track.lays(state, [str(state.turn.extra_tile_hex)]))
        return
    if step is Step.TRACK:
        yield from (_lay(state, choice) for choice in checkpointed(track.lays(state)))
    for choice in tokens.placements(state):
        # A neutral token does nothing for the run of the corporation that places it.
        if isinstance(choice.move, PlaceToken) and not choice.move.neutral:
            yield _station(state, choice, choice.move)


def _lay(state: State, choice: Choice) -> Prospect:
    move = choice.move
    assert isinstance(move, LayTile)
    prospect = Prospect(build=_build(choice), hex=move.hex, tile=f"{move.tile}/{move.rotation}")
    owners = [token.owner for token in state.layout.on_hex(move.hex)]
    seatings: list[list[tuple[str, int]]] = [[]]
    if owners:
        laid, *lifted = track.lay_events(state, move, tile_face(move.tile, move.rotation))
        assert isinstance(laid, TileLaid)
        either_way = [list(zip(owners, cities, strict=False)) for cities in permutations(range(2))]
        seatings = either_way if lifted else [[(token.owner, token.city) for token in laid.tokens]]
    prospect.seatings.extend(_seating(move.hex, seating) for seating in seatings)
    return prospect


def _station(state: State, choice: Choice, move: PlaceToken) -> Prospect:
    there = [(token.owner, token.city) for token in state.layout.on_hex(move.hex)]
    tile = "/".join(map(str, state.tiles.get(move.hex, ())))
    seating = _seating(move.hex, [*there, (state.operator.id, move.city)])
    return Prospect(build=_build(choice), hex=move.hex, tile=tile, seatings=[seating])


def _seating(hex: str, cities: list[tuple[str, int]]) -> Seating:
    return Seating(tokens=[PlacedToken(hex=hex, city=city, owner=owner) for owner, city in cities])


def _build(choice: Choice) -> Build:
    label, price = choice.label, choice.label.arguments["price"]
    assert isinstance(price, int)
    return Build(move=wrap(Move, choice.move), label=label.english(), phrase=label.phrase(), cost=price)
