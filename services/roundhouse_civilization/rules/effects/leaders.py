"""The leaders' abilities, and the Ibrahim card."""

from collections.abc import Iterable, Iterator

from roundhouse_civilization.rules.components import (
    ALL_POSITIONS,
    CITY_STATES,
    DIPLOMACY_CARDS,
    ERAS,
    NATURAL_WONDERS,
)
from roundhouse_civilization.rules.core import moments, queries
from roundhouse_civilization.rules.core.diplomacy import take_rival_diplomacy
from roundhouse_civilization.rules.core.districts import use_district
from roundhouse_civilization.rules.core.focus_row import swap_cards
from roundhouse_civilization.rules.core.moments import Arrival, Owner, Purpose
from roundhouse_civilization.rules.core.options import each_card, each_component, each_rival
from roundhouse_civilization.rules.core.steps import Option, decision, stored_as
from roundhouse_civilization.rules.core.tokens import next_to_space, place_tokens
from roundhouse_civilization.rules.core.trade import gain_resource, gain_trade
from roundhouse_civilization.rules.core.triggers import in_sequence
from roundhouse_civilization.rules.hexes import Space, next_to, read_space
from roundhouse_civilization.rules.state import Figure, State, Task
from roundhouse_kernel.messages import Words
from roundhouse_proto.civilization.v1 import events_pb2 as events
from roundhouse_proto.civilization.v1.pieces_pb2 import Combat


@moments.token_spent.of("america")
def _(state: State, owner: Owner, token: str) -> Task | None:
    return put_natural_wonder_on_card(owner.seat, token) if token in NATURAL_WONDERS else None


@moments.trade_substitutes.of("america")
def _(state: State, owner: Owner, position: int) -> Iterable[str]:
    held = queries.natural_wonders_of(state, owner.seat)
    return [
        id
        for id in state.players[owner.seat].row[position].lodged
        if id in held and not state.has_used(owner.seat, id)
    ]


@moments.natural_wonder_gained.starts("america")
@decision(Words("civ.ask.lodge_wonder", "On which card does the natural wonder token lie?"))
@stored_as("lodge_wonder")
def put_natural_wonder_on_card(state: State, seat: int, kind: str) -> Iterator[Option]:
    return each_card(
        state,
        seat,
        ALL_POSITIONS,
        Words("civ.pick.lodge_wonder", "Put the natural wonder on {name}"),
        lambda position: [events.NaturalWonderLodged(seat=seat, natural_wonder=kind, position=position)],
    )


@moments.reset.of("aztec")
def _(state: State, owner: Owner, type: str) -> Task | None:
    return swap_cards(owner.seat, ALL_POSITIONS) if type == "military" and state.turn.attack_won else None


@moments.reinforcement_bonus.of("china")
def _(state: State, owner: Owner, combat: Combat) -> int:
    return 1 if owner.seat == combat.defender else 0


moments.wonder_discount.constant(1, "egypt")


@moments.city_built.of("england")
def _(state: State, owner: Owner, space: Space) -> Task | None:
    alone = sum(other in state.cities for other in state.board.tile_of(space)) == 1
    return place_tokens(owner.seat, 1, next_to_space, space=space, reinforced=True) if alone else None


@moments.culture_tokens.of("france")
def _(state: State, owner: Owner) -> int:
    return max((ERAS.index(wonder.era) + 1 for wonder in queries.wonders_of(state, owner.seat)), default=0)


@moments.shift.of("georgia")
def _(state: State, owner: Owner, position: int) -> int:
    player = state.players[owner.seat]
    allies = {CITY_STATES[card].type for card, giver in player.diplomacy if giver is None}
    return 1 if player.row[position].card.type in allies else 0


@moments.token_placed.of("inca")
def _(state: State, owner: Owner, space: Space) -> Task | None:
    on_mountains = state.board.lands[space].terrain == "mountains"
    return place_tokens(owner.seat, 1, next_to_space, space=space) if on_mountains else None


moments.crosses_water.grant("indonesia")


@moments.shortcuts.of("indonesia")
def _(state: State, owner: Owner, figure: Figure, space: Space) -> Iterable[Space]:
    board = state.board
    at_sea = figure.kind == "caravan" and space in board.water and space in board.edges
    return board.water & board.edges if at_sea else ()


@moments.difficulty_set.of("japan")
def _(state: State, owner: Owner, space: Space, purpose: Purpose) -> int | None:
    harsh = state.board.lands[space].terrain in ("desert", "mountains")
    return 3 if harsh and space in state.board.coast and state.turn.seat == owner.seat else None


@moments.district_friendly_spaces.of("netherlands")
def _(state: State, owner: Owner) -> Iterable[Space]:
    return next_to(queries.districts_of(state, owner.seat).values()) & state.board.water


@moments.reset.of("nubia")
def _(state: State, owner: Owner, type: str) -> Task | None:
    return use_one_district(owner.seat) if type == "growth" else None


@decision(Words("civ.ask.use_one_district", "Use one of your districts?"), optional=True)
def use_one_district(state: State, seat: int) -> Iterator[Option]:
    kinds = sorted(queries.districts_of(state, seat))
    return each_component(
        kinds, Words("civ.pick.effect", "Use {name}"), lambda kind: [use_district(seat, kind)]
    )


@moments.turn_start.starts("ottoman")
@decision(Words("civ.ask.hand_over_ibrahim", "Hand the Ibrahim card to a rival?"), optional=True)
def hand_over_ibrahim(state: State, seat: int) -> Iterator[Option]:
    return each_rival(
        [rival for rival in state.rivals(seat) if rival != state.players[seat].named_rival],
        Words("civ.pick.ibrahim", "Hand Ibrahim to {player}"),
        lambda rival: [events.RivalNamed(seat=seat, rival=rival, source="ibrahim")],
    )


@moments.attack_bonus.of("ottoman")
def _(state: State, owner: Owner, combat: Combat) -> int:
    return (
        2 if combat.HasField("defender") and combat.defender == state.players[owner.seat].named_rival else 0
    )


@moments.defence_bonus.of("ottoman")
def _(state: State, owner: Owner, combat: Combat) -> int:
    return 2 if combat.army.seat == state.players[owner.seat].named_rival else 0


@moments.arrived.of("ibrahim")
def _(state: State, owner: Owner, arrival: Arrival) -> Task | None:
    if owner.giver is None or arrival.rival != owner.giver:
        return None
    return in_sequence((gain_trade(owner.seat, 1), gain_trade(owner.giver, 1)))


@moments.turn_start.of("poland")
def _(state: State, owner: Owner) -> Task | None:
    unnamed = state.players[owner.seat].named_rival is None
    return name_rival(owner.seat) if unnamed and state.round == 1 else None


@decision(Words("civ.ask.form_union", "Name a rival, of whose diplomacy cards you may hold any number."))
@stored_as("form_union")
def name_rival(state: State, seat: int) -> Iterator[Option]:
    return each_rival(
        state.rivals(seat),
        Words("civ.pick.form_union", "Name {player}"),
        lambda rival: (
            events.RivalNamed(seat=seat, rival=rival, source="poland"),
            take_rival_diplomacy(seat, rival),
        ),
    )


@moments.diplomacy_limit.of("poland")
def _(state: State, owner: Owner, rival: int) -> int:
    return len(DIPLOMACY_CARDS) if rival == state.players[owner.seat].named_rival else 0


@moments.starting_points.of("rome")
def _(state: State, owner: Owner, figure: Figure) -> Iterable[Space]:
    return queries.cities_of(state, owner.seat) if figure.kind == "caravan" else ()


@moments.attack_bonus.of("scythia")
@moments.defence_bonus.of("scythia")
def _(state: State, owner: Owner, combat: Combat) -> int:
    return 3 if state.board.lands[read_space(combat.space)].terrain in ("grassland", "hills") else 0


moments.barbarian_defeated.starts("sumeria")(gain_resource)


@moments.attack_won.of("zulu")
def _(state: State, owner: Owner, target: str) -> Task | None:
    return gain_trade(owner.seat, 2 if target in ("city", "capital", "city_state") else 1, "military")
