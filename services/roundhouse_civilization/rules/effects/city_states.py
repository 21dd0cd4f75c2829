"""The diplomacy cards of the city-states."""

from collections.abc import Iterable, Iterator

from roundhouse_civilization.rules.components import Wonder
from roundhouse_civilization.rules.core import diplomacy, moments, survey
from roundhouse_civilization.rules.core.choices import done, each_diplomacy, each_space
from roundhouse_civilization.rules.core.moments import Owner, Purpose
from roundhouse_civilization.rules.core.play import Option, decision
from roundhouse_civilization.rules.hexes import Space, around, read_space, within, write_space
from roundhouse_civilization.rules.state import State, Task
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
    return len(survey.mature(state, owner.seat))


@moments.wonder_discount.of("buenos_aires")
def _(state: State, owner: Owner, wonder: Wonder) -> int:
    return 0 if any(other.type == wonder.type for other in survey.wonders_of(state, owner.seat)) else 2


def _allies_near(state: State, owner: Owner, combat: Combat) -> int:
    """An attack on Carthage itself has already cost the card."""
    free = [space for space in state.board.city_states.values() if space not in state.cities]
    return len(
        within(read_space(combat.space), 2).intersection([*free, *survey.cities_of(state, owner.seat)])
    )


moments.attack_bonus.of("carthage")(_allies_near)
moments.defence_bonus.of("carthage")(_allies_near)


@moments.turn_start.of("geneva")
def _(state: State, owner: Owner) -> Task | None:
    return renegotiate(owner.seat)


@decision(Words("civ.ask.renegotiate", "Swap a rival's diplomacy card for another of theirs?"))
def renegotiate(state: State, seat: int) -> Iterator[Option]:
    partners = [rival for rival in state.rivals(seat) if diplomacy.held_from(state, seat, rival)]
    yield from each_diplomacy(
        diplomacy.available(state, partners),
        diplomacy.TAKE,
        lambda card: [diplomacy.give_back(seat, card.giver or 0, card.card)],
    )
    yield done()


@moments.attack_bonus.of("kabul")
def _(state: State, owner: Owner, combat: Combat) -> int:
    """An attack on Kabul itself has already cost the card."""
    return 3 if combat.target in ("city", "capital", "city_state") else 0


@moments.difficulty_set.of("kumasi")
def _(state: State, owner: Owner, space: Space, purpose: Purpose) -> int | None:
    card = state.resolving.card if state.resolving and state.resolving.seat == owner.seat else None
    return (
        1
        if card and card.type in ("culture", "industry") and state.board.lands[space].terrain == "forest"
        else None
    )


@moments.difficulty_lowered.of("mohenjo_daro")
def _(state: State, owner: Owner, purpose: Purpose) -> int:
    return 1 if purpose is Purpose.PLACE else 0


@moments.trade_substitutes.of("palenque")
def _(state: State, owner: Owner, position: int) -> Iterable[str]:
    return (
        state.players[owner.seat].resources if state.resolving and state.resolving.seat == owner.seat else ()
    )


@moments.turn_start.of("seoul")
def _(state: State, owner: Owner) -> Task | None:
    return lure_barbarian(owner.seat)


@decision(Words("civ.ask.lure_barbarian", "Move a barbarian?"))
def lure_barbarian(state: State, seat: int) -> Iterator[Option]:
    movable = {space for space in state.barbarians.values() if _empty_beside(state, space)}
    label = Words("civ.pick.lure_barbarian", "Move the barbarian at {at}")
    yield from each_space(state, movable, label, lambda space: [lure_to(seat, space)])
    yield done()


@decision(Words("civ.ask.lure_to", "Where does the barbarian go?"))
def lure_to(state: State, seat: int, space: Space) -> Iterator[Option]:
    letter = survey.barbarians_at(state, space)[0]
    return each_space(
        state,
        _empty_beside(state, space),
        Words("civ.pick.lure_to", "Move it to the {terrain} at {at}"),
        lambda to: [events.BarbarianMoved(letter=letter, space=write_space(to))],
    )


def _empty_beside(state: State, space: Space) -> list[Space]:
    return [other for other in around(space) if survey.is_empty_land(state, other)]
