"""Hooks: the named moments at which a component may change the rules.

A component registers with `@moment.of("its_id")`, `moment.constant` or `@moment.starts`. The rules ask it
only while it is in effect for a player. That covers the player's leader, wonders and diplomacy cards, a card
handed to them, and the focus card that they are resolving.
"""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from functools import lru_cache
from typing import Concatenate, Generic, NamedTuple, ParamSpec, TypeVar

from roundhouse_civilization.rules.components import Wonder
from roundhouse_civilization.rules.core.steps import Option, StepResult
from roundhouse_civilization.rules.hexes import Space
from roundhouse_civilization.rules.state import Figure, State, Task, Token
from roundhouse_proto.civilization.v1.pieces_pb2 import Combat

P = ParamSpec("P")
R = TypeVar("R")
Effect = Callable[Concatenate[State, "Owner", P], R]
SeatStep = Callable[Concatenate[int, P], Task]


class Owner(NamedTuple):
    """A component in effect: the seat that has it, its id, and the seat that gave it, if any."""

    seat: int
    source: str
    giver: int | None = None


_owner = lru_cache(maxsize=2**12)(Owner)
"""There are few distinct owners, and a cache lookup is quicker than building one."""


class Purpose(Enum):
    """The reason for asking a space's difficulty, since some effects apply to one reason only."""

    PLACE = auto()
    BUILD = auto()
    MOVE = auto()
    COMBAT = auto()


class Arrival(NamedTuple):
    space: Space
    rival: int | None
    """The owner of the city that the caravan reached, or None at a city-state."""
    capital: bool


class Moment(Generic[P, R]):
    def __init__(self) -> None:
        self.effects: dict[str, Effect[P, R]] = {}

    def of(self, *ids: str) -> Callable[[Effect[P, R]], Effect[P, R]]:
        """Decorator: the function is these components' effect at this moment."""

        def register(effect: Effect[P, R]) -> Effect[P, R]:
            self.effects.update(dict.fromkeys(ids, effect))
            return effect

        return register

    def constant(self, value: R, *ids: str) -> None:
        """These components always answer with the same value, such as a fixed combat bonus."""
        self.of(*ids)(lambda *_, **__: value)

    def starts(self: "Moment[P, Task | None]", *ids: str) -> Callable[[SeatStep[P]], SeatStep[P]]:
        """Decorator: these components always trigger the step, with their seat and the moment's arguments."""

        def register(step: SeatStep[P]) -> SeatStep[P]:
            self.of(*ids)(lambda state, owner, /, *args, **kwargs: step(owner.seat, *args, **kwargs))
            return step

        return register

    def owners(self, state: State, seat: int) -> list[Owner]:
        owners = []
        for owner in in_effect(state, seat):
            if owner.source in self.effects:
                owners.append(owner)
        return owners

    def ask(self, state: State, seat: int, /, *args: P.args, **kwargs: P.kwargs) -> list[R]:
        answers = []
        for owner in in_effect(state, seat):
            if owner.source in self.effects:
                answers.append(self.effects[owner.source](state, owner, *args, **kwargs))
        return answers

    def ask_of(self, source: str, state: State, seat: int, /, *args: P.args, **kwargs: P.kwargs) -> R | None:
        """Ask one component, even if it is not in effect. None means that it has no effect here."""
        effect = self.effects.get(source)
        return effect(state, _owner(seat, source), *args, **kwargs) if effect else None


class FlagMoment(Moment[[], bool]):
    """A moment with a yes-or-no answer: having the component is enough."""

    def grant(self, *ids: str) -> None:
        self.constant(True, *ids)

    def held(self, state: State, seat: int) -> bool:
        return bool(self.owners(state, seat))


def in_effect(state: State, seat: int) -> list[Owner]:
    owners: list[Owner] | None = state.in_effect.get(seat)
    if owners is None:
        player = state.players[seat]
        owners = [_owner(seat, player.leader)]
        if resolving := state.card_resolved_by(seat):
            owners.append(_owner(seat, resolving.id))
        owners += [_owner(seat, id) for space, id in state.wonders.items() if state.holder(space) == seat]
        owners += [_owner(seat, card, giver) for card, giver in player.diplomacy]
        for giver, other in enumerate(state.players):
            if other.named_rival == seat and other.named_by != other.leader:
                owners.append(_owner(seat, other.named_by, giver))
        state.in_effect[seat] = owners
    return owners


# A turn. An effect that returns a Task is a trigger, and its owner orders triggers that fire together.
turn_start: Moment[[], Task | None] = Moment()
focus_options: Moment[[], Iterable[Option]] = Moment()
"""Extra options for starting a turn, besides choosing a card."""
shift: Moment[[int], int] = Moment()
"""How many slots further right the card at this position resolves."""
resolution: Moment[[], StepResult] = Moment()
"""What a focus card does when it is resolved."""
resolved: Moment[[], Task | None] = Moment()
reset: Moment[[str], Task | None] = Moment()
"""Fires after a card of this type has been reset."""
turn_end: Moment[[], Task | None] = Moment()
replaces_any_card = FlagMoment()

# Trade tokens and resources.
trade_substitutes: Moment[[int], Iterable[str]] = Moment()
"""Other tokens that can be spent as trade tokens of the card at a position."""
trade_stores: Moment[[Task], Iterable[Option]] = Moment()
"""Options to put a gained trade token somewhere other than a card. The task runs afterwards."""
token_spent: Moment[[str], Task | None] = Moment()
natural_wonder_gained: Moment[[str], Task | None] = Moment()

# Terrain and control tokens.
difficulty_set: Moment[[Space, Purpose], int | None] = Moment()
difficulty_lowered: Moment[[Purpose], int] = Moment()
culture_tokens: Moment[[], int] = Moment()
token_sites: Moment[[], Iterable[Space]] = Moment()
"""Extra spaces on which any control token may be placed."""
token_placed: Moment[[Space], Task | None] = Moment()
token_displaced: Moment[[Space, Token], Task | None] = Moment()
"""Fires when a district replaces this token."""
protects: Moment[[], int | None] = Moment()
"""The rival whose pieces the owner may neither attack nor destroy."""
harmed: Moment[[int], Task | None] = Moment()
"""Fires when this rival has attacked or destroyed one of the owner's pieces."""

# Cities, wonders and districts.
borrowed_cities: Moment[[], Iterable[Space]] = Moment()
maturity_allies: Moment[[], Iterable[int]] = Moment()
"""The seats whose control tokens count as the owner's for making a city mature."""
city_sites: Moment[[int], Iterable[Space]] = Moment()
"""Extra city sites that need no path, given the card's building range."""
builds_over_water = FlagMoment()
industry_options: Moment[[], Iterable[Option]] = Moment()
city_built: Moment[[Space], Task | None] = Moment()
taking_city: Moment[[Space], Task | None] = Moment()
"""Fires before the owner replaces a rival's city."""
wonder_discount: Moment[[Wonder], int] = Moment()
resource_bonus: Moment[[], int] = Moment()
wonder_sites: Moment[[], Iterable[Space]] = Moment()
"""The possible sites of a wonder that comes with its own city."""
on_build: Moment[[Space], Task | None] = Moment()
on_capture: Moment[[Space], Task | None] = Moment()
on_loss: Moment[[], Task | None] = Moment()
wonder_built: Moment[[], Task | None] = Moment()
"""Fires when the owner builds any wonder, whereas `on_build` fires only for the wonder that was built."""
district_ability: Moment[[Space], Task | None] = Moment()
district_friendly_spaces: Moment[[], Iterable[Space]] = Moment()
"""Extra spaces that are friendly for districts' abilities. Water among them counts as every terrain."""

# Figures.
crosses_water = FlagMoment()
unlimited_movement: Moment[[Figure], bool] = Moment()
shared_movement: Moment[[Figure], int] = Moment()
starting_points: Moment[[Figure], Iterable[Space]] = Moment()
shortcuts: Moment[[Figure, Space], Iterable[Space]] = Moment()
passes: Moment[[str], bool] = Moment()
"""Whether an army may pass this kind of obstacle."""
overruns_barbarians = FlagMoment()
extra_movers: Moment[[], Iterable[Figure]] = Moment()
exploring: Moment[[Figure, Space], Task | None] = Moment()
arrived: Moment[[Arrival], Task | None] = Moment()
diplomacy_limit: Moment[[int], int] = Moment()
"""How many of this rival's diplomacy cards the owner may hold."""

# Combat and barbarians.
attack_bonus: Moment[[Combat], int] = Moment()
defence_bonus: Moment[[Combat], int] = Moment()
reinforcement_bonus: Moment[[Combat], int] = Moment()
"""The change in the worth of each of the defender's reinforced tokens. Both sides are asked."""
combat_options: Moment[[Task], Iterable[Option]] = Moment()
"""Extra options for spending on a combat. The task runs afterwards."""
token_beaten: Moment[[Figure, Space], Task | None] = Moment()
"""Fires when an army beats a control token, and replaces the usual exchange of tokens."""
attack_won: Moment[[str], Task | None] = Moment()
"""Fires when the owner wins an attack against this kind of target."""
barbarian_defeated: Moment[[], Task | None] = Moment()
repels_barbarians: Moment[[Space], bool] = Moment()
