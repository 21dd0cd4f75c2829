"""Every tile lay and station open to a corporation, with the hex that results, for what-if to rank."""

from collections.abc import Iterator
from itertools import permutations

from roundhouse_kernel.envelope import wrap
from roundhouse_kernel.errors import Conflict, Forbidden
from roundhouse_kernel.rules import Choice
from roundhouse_kernel.yield_points import checkpointed
from roundhouse_map.rules import private_tiles, tile_laying, tokens, track
from roundhouse_proto.game.v1.game_pb2 import Move
from roundhouse_proto.rail.v1.events_pb2 import TileLaid
from roundhouse_proto.rail.v1.moves_pb2 import LayPrivateTile, LayTile, PlaceToken
from roundhouse_proto.routes.v1.routes_pb2 import Token as PlacedToken
from roundhouse_proto.routes.v1.what_if_pb2 import Build, Prospect, Prospects, Seating
from roundhouse_rail.routes.checks import check
from roundhouse_rail.routes.position import Position
from roundhouse_rail.state import OperatingTurn, State, Step
from roundhouse_rail.turn import current_step, next_turn


def in_game(state: State) -> Prospects:
    """In the track step, stations are those that could be placed if no more track were laid."""
    if not state.what_if:
        raise Forbidden("what_if_off", "What-if is turned off in this game.")
    step = current_step(state)
    if step not in (Step.TRACK, Step.TOKEN) and not (state.pending and state.pending.tile):
        raise nothing_to_build()
    prospects = list(_prospects(state, step))
    for prospect in prospects:
        prospect.build.move.seat = next_turn(state).seats[0]
    return Prospects(position=Position.from_state(state).message(), prospects=prospects)


def in_position(position: Position) -> Prospects:
    """The builds at the start of a turn, with unlimited money and no private in the way."""
    check(position)
    state = State.of(position.spec)
    state.phase, state.layout, state.turn = (
        position.phase,
        position.layout(),
        OperatingTurn(position.corporation),
    )
    state.cash[position.corporation] = state.spec.bank
    for corporation in state.corporations:
        state.update_corporation(
            corporation, stations_placed=sum(token.owner == corporation for token in position.tokens)
        )
    return Prospects(position=position.message(), prospects=_prospects(state, Step.TRACK))


def nothing_to_build() -> Conflict:
    return Conflict("nothing_to_build", "What-if is for the track and token steps of a rail title.")


def _prospects(state: State, step: str) -> Iterator[Prospect]:
    if state.pending and state.pending.tile:
        yield from (_lay(state, choice) for choice in private_tiles.awaited_lays(state, state.pending.tile))
        return
    if step is Step.TRACK:
        yield from (_lay(state, choice) for choice in checkpointed(track.lays(state)))
    for choice in tokens.placements(state):
        assert isinstance(choice.move, PlaceToken)
        yield _station(state, choice, choice.move)
    if state.operator.president is not None:
        yield from (
            _lay(state, choice) for choice in private_tiles.corporation_moves(state, state.operator.president)
        )


def _lay(state: State, choice: Choice) -> Prospect:
    move = choice.move
    assert isinstance(move, LayTile | LayPrivateTile)
    prospect = Prospect(build=_build(state, choice), hex=move.hex, tile=f"{move.tile}/{move.rotation}")
    owners = [token.owner for token in state.layout.on_hex(move.hex)]
    seatings: list[list[tuple[str, int]]] = [[]]
    if owners:
        laid = TileLaid(hex=move.hex, tile=move.tile, rotation=move.rotation)
        _, *lifted = tile_laying.with_tokens(state, laid)
        either_way = [list(zip(owners, cities, strict=False)) for cities in permutations(range(2))]
        seatings = either_way if lifted else [[(token.owner, token.city) for token in laid.tokens]]
    prospect.seatings.extend(_seating(move.hex, seating) for seating in seatings)
    return prospect


def _station(state: State, choice: Choice, move: PlaceToken) -> Prospect:
    there = [(token.owner, token.city) for token in state.layout.on_hex(move.hex)]
    tile = "/".join(map(str, state.tiles.get(move.hex, ())))
    seating = _seating(move.hex, [*there, (state.operator.id, move.city)])
    return Prospect(build=_build(state, choice), hex=move.hex, tile=tile, seatings=[seating])


def _seating(hex: str, cities: list[tuple[str, int]]) -> Seating:
    return Seating(tokens=[PlacedToken(hex=hex, city=city, owner=owner) for owner, city in cities])


def _build(state: State, choice: Choice) -> Build:
    label, price = choice.label.in_currency(state.spec.currency), choice.label.arguments["price"]
    assert isinstance(price, int)
    return Build(move=wrap(Move, choice.move), label=label.english(), phrase=label.phrase(), cost=price)
