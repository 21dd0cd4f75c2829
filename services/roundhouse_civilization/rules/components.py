"""The cards, as data. What each one does is in `effects`."""

import json
from collections.abc import Callable
from importlib.resources import files
from typing import NamedTuple, TypeVar

from roundhouse_kernel.messages import Term

T = TypeVar("T")

FOCUS_TYPES = ("culture", "science", "economy", "industry", "military", "growth")
WONDER_TYPES = ("military", "culture", "economy", "science")
ERAS = ("ancient", "medieval", "modern")
RESOURCES = ("marble", "mercury", "oil", "diamond")
DIFFICULTY = {
    "grassland": 1,
    "hills": 2,
    "forest": 3,
    "desert": 4,
    "mountains": 5,
    "water": 1,
    "natural_wonder": 5,
}
FIGURE_CARDS = {"caravan": "economy", "army": "military"}

SLOTS = (1, 1, 2, 3, 4, 5)
"""By position in the focus row."""
ALL_POSITIONS = tuple(range(len(SLOTS)))
FIFTH_SLOT = ANY_TERRAIN = 5
MAX_TRADE = 3
"""On one focus card."""
CITIES = 8
CONTROL_TOKENS = 34

DIAL = (
    ("barbarian_spawn", "wonder_ageing"),
    ("barbarian_move",),
    ("districts",),
    ("government", "wonder_ageing"),
    ("barbarian_move",),
    ("districts",),
)
"""The event dial. After round n it points at section n mod 6."""
TECH_LEVELS = {3: 2, 6: 2, 10: 3, 14: 3, 19: 4, 24: 4}
"""The spaces of the tech dial that offer a card, with its level."""
LAST_TECH, TECH_AFTER_LAST = 24, 15


class FocusCard(NamedTuple):
    id: str
    name: str
    type: str
    level: int
    text: str
    leader: str = ""
    """Whose unique card it is."""
    tokens: int = 0
    figures: int = 0
    movement: int = 0
    over_water: bool = False
    """For its figures, or for the path to a new city."""
    attack: int = 0
    city_range: int = 0


class Leader(NamedTuple):
    id: str
    name: str
    civilization: str
    starting_row: tuple[str, ...]
    unique_card: str
    text: str


class Wonder(NamedTuple):
    id: str
    name: str
    type: str
    era: str
    cost: int
    resources: tuple[str, ...]
    text: str


class NaturalWonder(NamedTuple):
    id: str
    name: str
    resource: str
    text: str


class CityState(NamedTuple):
    id: str
    name: str
    type: str
    text: str


class Government(NamedTuple):
    id: str
    name: str
    type: str
    shift: int
    text: str


class Agenda(NamedTuple):
    id: str
    name: str
    at_least: int
    text: str


class VictoryCard(NamedTuple):
    id: str
    name: str
    agendas: tuple[str, ...]
    fort: bool
    text: str


class PlainCard(NamedTuple):
    id: str
    name: str
    text: str


class GameTerm(NamedTuple):
    id: str
    name: str
    kind: str
    text: str


_DATA = json.loads(files(__package__).joinpath("data", "cards.json").read_bytes())


def _load(kind: str, card: Callable[..., T]) -> dict[str, T]:
    """The cards of one kind by id. Lists become tuples, so that a card is hashable."""
    return {
        id: card(id, **{field: tuple(v) if isinstance(v, list) else v for field, v in entry.items()})
        for id, entry in _DATA[kind].items()
    }


FOCUS_CARDS = _load("focus_cards", FocusCard)
LEADERS = _load("leaders", Leader)
SPECIAL_CARDS = _load("special_cards", PlainCard)
WONDERS = _load("wonders", Wonder)
NATURAL_WONDERS = _load("natural_wonders", NaturalWonder)
CITY_STATES = _load("city_states", CityState)
DIPLOMACY_CARDS = _load("diplomacy_cards", PlainCard)
DISTRICTS = _load("districts", PlainCard)
GOVERNMENTS = {each.type: each for each in _load("governments", Government).values()}
"""By the type of card that carries it."""
AGENDAS = _load("agendas", Agenda)
VICTORY_CARDS = _load("victory_cards", VictoryCard)
TERRAINS = _load("terrains", PlainCard)
TERMS = _load("terms", GameTerm)

NAMES = {id: Term(id, entry["name"]) for kind in _DATA.values() for id, entry in kind.items()}
"""Every component and term, as a sentence's argument."""
CARDS = frozenset(NAMES.keys() - TERRAINS.keys() - TERMS.keys())


def name_of(id: str) -> Term:
    """An id that this version lacks stands for itself, so that a log always reads."""
    return NAMES.get(id) or Term(id, id)
