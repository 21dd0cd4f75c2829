"""Every component has an effect, and is on a card or a tile."""

import pytest

import roundhouse_civilization.rules.task_runner  # noqa: F401 (loads the effects)
from roundhouse_civilization.rules import components
from roundhouse_civilization.rules.board import TILES, Placement
from roundhouse_civilization.rules.core import moments
from roundhouse_civilization.rules.core.agendas import MEASURES
from tests.support.civilization.component_ids import WITH_EFFECTS

MOMENTS = [value for value in vars(moments).values() if isinstance(value, moments.Moment)]
HOOKED = {id for moment in MOMENTS for id in moment.effects}


def test_every_card_of_the_game_is_there():
    unique = [card for card in components.FOCUS_CARDS.values() if card.leader]
    kinds = (
        components.LEADERS,
        components.WONDERS,
        components.NATURAL_WONDERS,
        components.CITY_STATES,
        components.DIPLOMACY_CARDS,
        components.VICTORY_CARDS,
    )

    assert (len(components.FOCUS_CARDS) - len(unique), len(unique), *map(len, kinds)) == (
        24,
        18,
        18,
        36,
        12,
        12,
        5,
        12,
    )


def test_every_component_has_an_effect_and_every_effect_a_component():
    assert set(WITH_EFFECTS) == HOOKED
    assert MEASURES.keys() == components.AGENDAS.keys()
    assert moments.resolution.effects.keys() == components.FOCUS_CARDS.keys()
    assert {
        agenda for card in components.VICTORY_CARDS.values() for agenda in card.agendas
    } == components.AGENDAS.keys()


@pytest.mark.parametrize(
    ("icon", "kind"), [("natural_wonder", components.NATURAL_WONDERS), ("city_state", components.CITY_STATES)]
)
def test_every_token_of_the_map_is_on_a_tile(icon, kind):
    lands = [land for tile in TILES for side in "AB" for land in Placement(side, (0, 0), 0).lands(tile)]

    assert sorted(filter(None, (getattr(land, icon) for land in lands))) == sorted(kind)
