"""The diplomacy cards of the city-states."""

from collections.abc import Iterable, Iterator

from roundhouse_civilization.rules.components import Wonder
from roundhouse_civilization.rules.core import diplomacy, moments, queries
from roundhouse_civilization.rules.core.moments import Owner, Purpose
from roundhouse_civilization.rules.core.options import each_diplomacy, each_space
from roundhouse_civilization.rules.core.steps import Option, decision, stored_as
from roundhouse_civilization.rules.hexes import Space, around, read_space, within, write_space
from roundhouse_civilization.rules.state import State
from roundhouse_kernel.messages import Words
from roundhouse_proto.civilization.v1 import events_pb2 as events
from roundhouse_proto.civilization.v1.pieces_pb2 import Combat


@moments.passes.of("akkad")
def _(state: State, owner: Owner, obstacle: str) -> bool:
    return obstacle in ("token", "reinforced_token")


@moments.borrowed_cities.of("antananarivo")
def _(state: State, owner: Owner) -> Iterable[Space]:
    space = state.board.city_states.get(owner.source)
    return [space] if space and state.turn.seat == owner.seat else []


moments.builds_over_water.grant("auckland")


@moments.difficulty_set.of("auckland")
def _(state: State, owner: Owner, space: Space, purpose: Purpose) -> int | None:
    return 1 if purpose is Purpose.BUILD and space in state.board.by_water else None


@moments.wonder_discount.of("brussels")
def _(state: State, owner: Owner, wonder: Wonder) -> int:
    return len(queries.mature(state, owner.seat))


@moments.wonder_discount.of("buenos_aires")
def _(state: State, owner: Owner, wonder: Wonder) -> int:
    return 0 if any(other.type == wonder.type for other in queries.wonders_of(state, owner.seat)) else 2


@moments.attack_bonus.of("carthage")
@moments.defence_bonus.of("carthage")
def _(state: State, owner: Owner, combat: Combat) -> int:
    """An attack on Carthage itself gets no bonus, because the attacker returns the card first."""
    free = [space for space in state.board.city_states.values() if space not in state.cities]
    return len(
        within(read_space(combat.space), 2).intersection([*free, *queries.cities_of(state, owner.seat)])
    )


@moments.turn_start.starts("geneva")
@decision(Words("civ.ask.renegotiate", "Swap a rival's diplomacy card for another of theirs?"), optional=True)
@stored_as("renegotiate")
def swap_diplomacy(state: State, seat: int) -> Iterator[Option]:
    partners = [rival for rival in state.rivals(seat) if diplomacy.held_from(state, seat, rival)]
    return each_diplomacy(
        diplomacy.available(state, partners),
        diplomacy.TAKE,
        lambda card: [diplomacy.give_back(seat, card.giver or 0, card.card)],
    )


@moments.attack_bonus.of("kabul")
def _(state: State, owner: Owner, combat: Combat) -> int:
    """An attack on Kabul itself gets no bonus, because the attacker returns the card first."""
    return 3 if combat.target in ("city", "capital", "city_state") else 0


@moments.difficulty_set.of("kumasi")
def _(state: State, owner: Owner, space: Space, purpose: Purpose) -> int | None:
    card, forest = state.card_resolved_by(owner.seat), state.board.lands[space].terrain == "forest"
    return 1 if forest and card and card.type in ("culture", "industry") else None


@moments.difficulty_lowered.of("mohenjo_daro")
def _(state: State, owner: Owner, purpose: Purpose) -> int:
    return 1 if purpose is Purpose.PLACE else 0


@moments.trade_substitutes.of("palenque")
def _(state: State, owner: Owner, position: int) -> Iterable[str]:
    return state.players[owner.seat].resources if state.card_resolved_by(owner.seat) else ()


@moments.turn_start.starts("seoul")
@decision(Words("civ.ask.lure_barbarian", "Move a barbarian?"), optional=True)
@stored_as("lure_barbarian")
def pick_barbarian_to_move(state: State, seat: int) -> Iterator[Option]:
    movable = {space for space in state.barbarians.values() if _empty_beside(state, space)}
    label = Words("civ.pick.lure_barbarian", "Move the barbarian at {at}")
    return each_space(state, movable, label, lambda space: [move_barbarian_to(seat, space)])


@decision(Words("civ.ask.lure_to", "Where does the barbarian go?"))
@stored_as("lure_to")
def move_barbarian_to(state: State, seat: int, space: Space) -> Iterator[Option]:
    letter = queries.barbarians_at(state, space)[0]
    return each_space(
        state,
        _empty_beside(state, space),
        Words("civ.pick.lure_to", "Move it to the {terrain} at {at}"),
        lambda to: [events.BarbarianMoved(letter=letter, space=write_space(to))],
    )


def _empty_beside(state: State, space: Space) -> list[Space]:
    return [other for other in around(space) if queries.is_empty_land(state, other)]
