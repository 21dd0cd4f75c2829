"""The science world wonders."""

from collections.abc import Iterable, Iterator

from roundhouse_civilization.rules.components import ALL_POSITIONS
from roundhouse_civilization.rules.core import diplomacy, moments, queries
from roundhouse_civilization.rules.core.cities import legal_sites
from roundhouse_civilization.rules.core.focus_row import GAIN, gain_options, replace_card, swap_cards
from roundhouse_civilization.rules.core.moments import Arrival, Owner
from roundhouse_civilization.rules.core.options import each_card, each_component, each_diplomacy
from roundhouse_civilization.rules.core.steps import Option, StepResult, action, decision, stored_as
from roundhouse_civilization.rules.core.tokens import next_to_space, place_tokens
from roundhouse_civilization.rules.hexes import Space, read_space
from roundhouse_civilization.rules.state import State, Task
from roundhouse_kernel.messages import Words
from roundhouse_proto.civilization.v1.pieces_pb2 import Combat

POTALA_LIMIT = 4


@moments.turn_start.of("oracle")
def _(state: State, owner: Owner) -> Task | None:
    return swap_cards(owner.seat, ALL_POSITIONS, distance=1)


@moments.arrived.of("great_library")
def _(state: State, owner: Owner, arrival: Arrival) -> Task | None:
    return None if arrival.rival is None else copy_card(owner.seat, arrival.rival)


@decision(Words("civ.ask.copy_card", "Gain a card of a type and level that this rival has?"), optional=True)
def copy_card(state: State, seat: int, rival: int) -> Iterator[Option]:
    theirs = {(held.card.type, held.card.level) for held in state.players[rival].row}
    return gain_options(
        state, seat, (card for card in state.players[seat].deck() if (card.type, card.level) in theirs)
    )


@moments.on_build.of("pyramids")
def _(state: State, owner: Owner, space: Space) -> Task | None:
    first_level = (at for at, held in enumerate(state.players[owner.seat].row) if held.card.level == 1)
    return upgrade_cards(owner.seat, 3, tuple(first_level))


@moments.on_build.of("porcelain_tower")
def _(state: State, owner: Owner, space: Space) -> Task | None:
    return upgrade_cards(owner.seat, 2, ALL_POSITIONS)


@decision(Words("civ.ask.upgrade_cards", "Raise a card by one level?"), optional=True)
def upgrade_cards(state: State, seat: int, count: int, positions: tuple[int, ...] = ()) -> Iterator[Option]:
    return each_card(
        state,
        seat,
        [position for position in positions if count and _successors(state, seat, position)],
        Words("civ.pick.upgrade_card", "Raise {name}"),
        lambda at: (
            upgrade_card(seat, at),
            upgrade_cards(seat, count - 1, tuple(p for p in positions if p != at)),
        ),
    )


@decision(Words("civ.ask.upgrade_card", "Which card does it become?"))
def upgrade_card(state: State, seat: int, position: int) -> Iterator[Option]:
    return each_component(
        _successors(state, seat, position), GAIN, lambda id: replace_card(state, seat, position, id)
    )


def _successors(state: State, seat: int, position: int) -> list[str]:
    old = state.players[seat].row[position].card
    return [
        card.id for card in state.players[seat].deck() if (card.type, card.level) == (old.type, old.level + 1)
    ]


@moments.turn_end.of("university_of_sankore")
def _(state: State, owner: Owner) -> Task | None:
    others = tuple(at for at, held in enumerate(state.players[owner.seat].row) if held.card.type != "science")
    return swap_cards(owner.seat, others) if state.turn.card_gained else None


moments.diplomacy_limit.constant(POTALA_LIMIT, "potala_palace")


@moments.on_build.of("potala_palace")
def _(state: State, owner: Owner, space: Space) -> Task | None:
    return take_diplomacy_cards(owner.seat, 3)


@decision(Words("civ.ask.take_diplomacy", "Take a diplomacy card?"), optional=True)
@stored_as("receive_envoys")
def take_diplomacy_cards(state: State, seat: int, count: int) -> Iterator[Option]:
    rivals = [rival for rival in state.rivals(seat) if count and diplomacy.room_for(state, seat, rival) > 0]
    return each_diplomacy(
        diplomacy.available(state, rivals),
        diplomacy.TAKE,
        lambda card: (diplomacy.taken(seat, card), take_diplomacy_cards(seat, count - 1)),
    )


@moments.on_loss.starts("potala_palace")
@action
@stored_as("dismiss_envoys")
def return_excess_diplomacy(state: State, seat: int) -> StepResult:
    for rival in state.rivals(seat):
        yield from [diplomacy.give_back(seat, rival)] * -diplomacy.room_for(state, seat, rival)


moments.replaces_any_card.grant("oxford_university")


@moments.wonder_sites.of("amundsen_scott_research_station")
def _(state: State, owner: Owner) -> Iterable[Space]:
    return legal_sites(state, owner.seat, state.board.edges - state.wonders.keys())


@moments.on_build.of("amundsen_scott_research_station")
def _(state: State, owner: Owner, space: Space) -> Task | None:
    return place_tokens(owner.seat, 2, next_to_space, space=space)


@moments.attack_bonus.of("kremlin")
def _(state: State, owner: Owner, combat: Combat) -> int:
    holder = state.holder(read_space(combat.space))
    own = queries.reinforced_count(state, owner.seat)
    return 4 if holder is not None and queries.reinforced_count(state, holder) < own else 0
