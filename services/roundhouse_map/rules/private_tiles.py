"""The tiles that privates grant. None needs a connection."""

from collections.abc import Iterator

from google.protobuf.message import Message

from roundhouse_kernel.messages import Refusal, Words, enforce
from roundhouse_kernel.rules import Choice
from roundhouse_map.rules import tile_laying, track
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1.moves_pb2 import LayPrivateTile, LayTile
from roundhouse_rail.abilities import ExtraTile, PlayerTile, SellerTile, TileAndStation, TileGrant
from roundhouse_rail.lookup import private_named
from roundhouse_rail.money import Holder
from roundhouse_rail.slots import with_room
from roundhouse_rail.state import Pending, State, Step
from roundhouse_rail.turn import current_step, next_turn, operator_to_act, wrong_step


def corporation_moves(state: State, seat: int) -> Iterator[Choice]:
    if state.operating:
        yield from _moves(state, seat, state.unused(state.operating, (ExtraTile, TileAndStation)))


def moves_out_of_turn(state: State, seat: int) -> Iterator[Choice]:
    yield from _moves(state, seat, state.unused(seat, PlayerTile))
    if seat not in next_turn(state).seats:
        yield from corporation_moves(state, seat)


def lay(state: State, seat: int, move: LayPrivateTile) -> list[Message]:
    private = private_named(state, move.private)
    grant = private.ability
    if not isinstance(grant, TileGrant) or isinstance(grant, SellerTile):
        raise Refusal("no_tile_power", "{private} gives its owner no tile.", private=private.id)
    enforce(_power_refusal(state, seat, private.id))
    laid = _lay(state, state.privates[private.id], private.id, grant, move)
    if isinstance(grant, TileAndStation):
        corporation = state.operator
        if corporation.stations_left and with_room(state, corporation.id, [move.hex]):
            laid.append(
                events.ExtraStationOffered(corporation=corporation.id, private=private.id, hex=move.hex)
            )
    return laid


def awaited_lays(state: State, grant: TileGrant) -> Iterator[Choice]:
    """The tiles of a grant that the game waits for."""
    return (track.choice(*each) for each in _lays(state, grant))


def lay_awaited(state: State, pending: Pending, move: LayTile) -> list[Message]:
    assert pending.actor is not None and pending.tile is not None
    return _lay(state, pending.actor, pending.private, pending.tile, move)


def decline(pending: Pending) -> list[Message]:
    if isinstance(pending.actor, int):
        return [events.ExtraTileDeclined(seat=pending.actor)]
    return [events.ExtraTileDeclined(corporation=pending.actor or "")]


def _moves(state: State, seat: int, privates: list[str]) -> Iterator[Choice]:
    for private in privates:
        grant = state.spec.privates[private].ability
        if isinstance(grant, TileGrant) and not _power_refusal(state, seat, private):
            for hex, tile, rotation, cost in _lays(state, grant):
                label = Words(
                    "label.lay_private_tile",
                    "Use {private} to lay tile {tile} on {hex}, rotation {rotation}, for ${price}",
                    private=private,
                    tile=tile,
                    hex=hex,
                    rotation=rotation,
                    price=cost,
                )
                yield Choice(LayPrivateTile(private=private, hex=hex, tile=tile, rotation=rotation), label)


def _lays(state: State, grant: TileGrant) -> Iterator[tuple[str, str, int, int]]:
    laid, blocked = state.layout.copies_laid(), state.blocked_hexes()
    for hex in (hex for hex in grant.hexes if hex not in blocked):
        for tile, rotation, face in tile_laying.available(state, hex, laid):
            if _grants_tile(state, grant, tile):
                cost = 0 if grant.free else tile_laying.ground_cost(state, state.spec.board.hexes[hex], face)
                if not cost or cost <= state.cash[state.operator.id]:
                    yield hex, tile, rotation, cost


def _lay(
    state: State, builder: Holder, private: str, grant: TileGrant, move: LayTile | LayPrivateTile
) -> list[Message]:
    if move.hex not in grant.hexes:
        hexes = ", ".join(grant.hexes)
        raise Refusal(
            "extra_tile_hex", "The tile of {private} can go only on {hex}.", private=private, hex=hexes
        )
    hex, face = tile_laying.fitting(state, move)
    if not _grants_tile(state, grant, move.tile):
        raise Refusal(
            "tile_not_granted", "{private} does not lay tile {tile}.", private=private, tile=move.tile
        )
    tile_laying.require_supply(state, move.tile, face)
    extra = not isinstance(grant, TileAndStation)
    laid = events.TileLaid(hex=hex.id, tile=move.tile, rotation=move.rotation, extra=extra, private=private)
    if isinstance(builder, int):
        laid.seat = builder
        return tile_laying.with_tokens(state, laid)
    laid.corporation = builder
    cost = 0 if grant.free else tile_laying.ground_cost(state, hex, face)
    return [*tile_laying.with_tokens(state, laid), *tile_laying.charges(state, hex, face, cost)]


def _grants_tile(state: State, grant: TileGrant, tile: str) -> bool:
    return tile in grant.tiles if grant.tiles else tile not in state.spec.board.special_tiles


def _power_refusal(state: State, seat: int, private: str) -> Refusal | None:
    grant, owner, step = (
        state.spec.privates[private].ability,
        state.privates.get(private),
        current_step(state),
    )
    presides = state.operating is not None and state.operator.president == seat
    if isinstance(grant, PlayerTile):
        if owner != seat:
            return Refusal(
                "power_of_a_player", "Only a player who owns {private} can use it.", private=private
            )
    elif not presides or owner != state.operating:
        return Refusal(
            "power_of_a_corporation",
            "Only a corporation that owns {private} can use it, in its own turn.",
            private=private,
        )
    if private in state.used:
        return Refusal("power_used", "{private} can be used only once in a game.", private=private)
    if isinstance(grant, PlayerTile):
        in_track_step = state.step is Step.TRACK and step in (Step.TRACK, Step.EXTRA_TILE)
        if step is Step.STOCK or (in_track_step and (presides or not state.turn.acted)):
            return None
        return Refusal(
            "player_tile_timing",
            "{private} is used in a stock round, before a corporation has acted, "
            "or in the track step of your own.",
            private=private,
        )
    if not operator_to_act(state) and step not in (Step.EXTRA_STATION, Step.DISCARD):
        return wrong_step(state)
    if isinstance(grant, TileAndStation) and (step is not Step.TRACK or state.turn.tiles_laid):
        return Refusal(
            "power_is_the_track",
            "The tile of {private} takes the place of the turn's track.",
            private=private,
        )
    return None
