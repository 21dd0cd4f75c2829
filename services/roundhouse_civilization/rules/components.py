"""The cards and the game's constants, as data. The `effects` package has what each card does."""

import json
from collections.abc import Callable
from importlib.resources import files
from typing import NamedTuple, TypeVar

from roundhouse_kernel.messages import Term
from roundhouse_proto.civilization.v1 import components_pb2 as pb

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
"""The slot number of each position in the focus row."""
ALL_POSITIONS = tuple(range(len(SLOTS)))
FIFTH_SLOT = ANY_TERRAIN = 5
MAX_TRADE = 3
"""The most trade tokens that one focus card holds."""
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
"""The icons in each section of the event dial. After round n the dial points at section n mod 6."""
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
    """The leader whose unique card this is, if any."""
    tokens: int = 0
    figures: int = 0
    movement: int = 0
    over_water: bool = False
    """Whether the card's figures, or the path to a new city, may cross water."""
    attack: int = 0
    city_range: int = 0


class Wonder(NamedTuple):
    id: str
    name: str
    type: str
    era: str
    cost: int
    resources: tuple[str, ...]
    text: str


class VictoryCard(NamedTuple):
    id: str
    name: str
    agendas: tuple[str, ...]
    fort: bool
    text: str


_DATA = json.loads(files(__package__).joinpath("data", "cards.json").read_bytes())


def _load(kind: str, card: Callable[..., T]) -> dict[str, T]:
    """The cards of one kind by id. Lists become tuples, so that a card is hashable."""
    return {
        id: card(id=id, **{field: tuple(v) if isinstance(v, list) else v for field, v in entry.items()})
        for id, entry in _DATA[kind].items()
    }


# The cards that most moves read are tuples, which are quicker to read than messages.
FOCUS_CARDS = _load("focus_cards", FocusCard)
LEADERS = _load("leaders", pb.PrintedLeader)
SPECIAL_CARDS = _load("special_cards", pb.PrintedCard)
WONDERS = _load("wonders", Wonder)
NATURAL_WONDERS = _load("natural_wonders", pb.PrintedNaturalWonder)
CITY_STATES = _load("city_states", pb.PrintedCityState)
DIPLOMACY_CARDS = _load("diplomacy_cards", pb.PrintedCard)
DISTRICTS = _load("districts", pb.PrintedCard)
GOVERNMENTS = {each.type: each for each in _load("governments", pb.PrintedGovernment).values()}
"""The governments, by the type of focus card that carries each."""
AGENDAS = _load("agendas", pb.PrintedAgenda)
VICTORY_CARDS = _load("victory_cards", VictoryCard)
TERRAINS = _load("terrains", pb.PrintedCard)
TERMS = _load("terms", pb.PrintedTerm)

NAMES = {id: Term(id, entry["name"]) for kind in _DATA.values() for id, entry in kind.items()}
"""The name of every component and term, as a message argument that a client can translate."""
CARDS = frozenset(NAMES.keys() - TERRAINS.keys() - TERMS.keys())


def name_of(id: str) -> Term:
    """The name of a component or term. An unknown id is its own name, so that any log can be shown."""
    return NAMES.get(id) or Term(id, id)
