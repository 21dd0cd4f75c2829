"""The economy world wonders."""

from collections.abc import Iterable, Iterator

from roundhouse_civilization.rules.components import SLOTS
from roundhouse_civilization.rules.core import moments, queries
from roundhouse_civilization.rules.core.cities import take_over
from roundhouse_civilization.rules.core.exploration import explore
from roundhouse_civilization.rules.core.moments import Arrival, Owner
from roundhouse_civilization.rules.core.options import each_card, each_space, named_option
from roundhouse_civilization.rules.core.steps import Option, StepResult, action, decision
from roundhouse_civilization.rules.core.tokens import area, place_tokens
from roundhouse_civilization.rules.core.trade import gain_trade, with_room
from roundhouse_civilization.rules.core.turns import choose_card, use_card
from roundhouse_civilization.rules.hexes import Space, around, read_space
from roundhouse_civilization.rules.state import Figure, State, Task
from roundhouse_kernel.messages import Words
from roundhouse_proto.civilization.v1 import events_pb2 as events
from roundhouse_proto.civilization.v1.pieces_pb2 import Combat

COLOSSUS_MOVEMENT = 6
ZIMBABWE_CAPACITY = 4


@moments.shared_movement.of("colossus")
def _(state: State, owner: Owner, figure: Figure) -> int:
    return COLOSSUS_MOVEMENT - state.current.used.count(owner.source) if figure.kind == "caravan" else 0


@moments.city_sites.of("great_lighthouse")
def _(state: State, owner: Owner, building_range: int) -> Iterable[Space]:
    return [
        space for space in state.board.edges if building_range >= 2 and queries.is_empty_land(state, space)
    ]


@moments.on_build.of("apadana")
@moments.on_capture.of("apadana")
def _(state: State, owner: Owner, space: Space) -> Task | None:
    return explore_anywhere(owner.seat)


@decision(Words("civ.ask.explore_anywhere", "Explore from an edge space?"), optional=True)
def explore_anywhere(state: State, seat: int) -> Iterator[Option]:
    on_tiles = [space for space in state.board.edges if state.stack and state.board.lands[space].tile]
    claim = (place_tokens(seat, 1, empty_on_tile),)
    label = Words("civ.pick.explore_from", "Explore from the {terrain} at {at}")
    return each_space(state, on_tiles, label, lambda space: [explore(seat, space, claim)])


@area
def empty_on_tile(state: State, seat: int, space: Space) -> Iterable[Space]:
    return [other for other in state.board.tile_of(space) if queries.is_empty_land(state, other)]


@moments.arrived.of("kilwa_kisiwani")
def _(state: State, owner: Owner, arrival: Arrival) -> Task | None:
    return gain_trade(owner.seat, 1) if arrival.rival is None else None


@moments.trade_stores.of("great_zimbabwe")
def _(state: State, owner: Owner, then: Task) -> Iterable[Option]:
    if state.players[owner.seat].stored_trade < ZIMBABWE_CAPACITY:
        label = Words("civ.label.store", "Store the trade token on Great Zimbabwe")
        yield named_option("store", label, events.TradeStored(seat=owner.seat, change=1), then)


@moments.turn_start.starts("great_zimbabwe")
@decision(Words("civ.ask.withdraw_trade", "Move a stored trade token onto a card?"), optional=True)
def withdraw_trade(state: State, seat: int) -> Iterator[Option]:
    return each_card(
        state,
        seat,
        with_room(state, seat) if state.players[seat].stored_trade else (),
        Words("civ.pick.gain_trade", "Put a trade token on {name}"),
        lambda position: (
            events.TradeStored(seat=seat, change=-1),
            events.TradeChanged(seat=seat, position=position, change=1),
            withdraw_trade(seat),
        ),
    )


@moments.on_loss.starts("great_zimbabwe")
@action
def lose_stored_trade(state: State, seat: int) -> StepResult:
    if stored := state.players[seat].stored_trade:
        yield events.TradeStored(seat=seat, change=-stored)


@moments.shift.of("machu_picchu")
def _(state: State, owner: Owner, position: int) -> int:
    return 2 if SLOTS[position] <= 2 else 0


@moments.attack_bonus.of("big_ben")
@moments.defence_bonus.of("big_ben")
def _(state: State, owner: Owner, combat: Combat) -> int:
    near = around(read_space(combat.space))
    return 2 * sum(
        state.figures[caravan] in near for caravan in queries.figures_of(state, owner.seat, "caravan")
    )


@moments.focus_options.of("estadio_do_maracana")
def _(state: State, owner: Owner) -> Iterable[Option]:
    seat = owner.seat
    if state.players[seat].positions("economy") and not state.has_used(seat, owner.source):
        used = events.AbilityUsed(seat=seat, source=owner.source, amount=1)
        label = Words("civ.label.economy_first", "Resolve your economy card, and then another")
        yield named_option("economy_first", label, used, economy_first(seat), choose_card(seat, "economy"))


@decision(Words("civ.ask.economy_first", "Which economy card comes first?"))
def economy_first(state: State, seat: int) -> Iterator[Option]:
    positions, label = state.players[seat].positions("economy"), Words("civ.pick.effect", "Use {name}")
    return each_card(state, seat, positions, label, lambda position: use_card(state, seat, position))


@moments.arrived.of("orszaghaz")
def _(state: State, owner: Owner, arrival: Arrival) -> Task | None:
    return annex_city_state(owner.seat, arrival.space) if arrival.rival is None else None


@decision(Words("civ.ask.annex_city_state", "Conquer this city-state?"), optional=True)
def annex_city_state(state: State, seat: int, space: Space) -> Iterator[Option]:
    yield named_option(
        "conquer", Words("civ.label.conquer", "Conquer the city-state"), take_over(seat, space)
    )
