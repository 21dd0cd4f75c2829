"""A rail title: its components, its choices among the shared rules, and its own hooks."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cache, cached_property
from typing import Any, Literal, NamedTuple

from roundhouse_kernel.json_codec import shown
from roundhouse_kernel.messages import Refusal, Words
from roundhouse_kernel.titles import Listing, Option
from roundhouse_rail.abilities import BonusShare, Exchange, PlayerTile, Presidency, StaysOpen, TileGrant
from roundhouse_rail.board import Board
from roundhouse_rail.components import Charter, Phase, Private, Train
from roundhouse_rail.hooks import Hooks, Secrets

MARKET, MAP, OPERATIONS = "market", "map", "operations"

WHAT_IF = Option(
    "what_if", "flag", Words("option.what_if", "Allow hints on where to build"), on_by_default=True
)


@dataclass(frozen=True)
class OptionalRule(Option):
    kind: Literal["optional_rule"] = field(default="optional_rule", init=False)
    changes: Mapping[str, Any] = field(default_factory=dict)
    """The fields of the spec that differ while the rule is on."""


class Legend(NamedTuple):
    """A mark on the map that only this title has."""

    id: str
    note: Words
    hexes: Sequence[str] = ()
    shaded: bool = False
    badge: str = ""


@dataclass(frozen=True, eq=False, kw_only=True)
class Spec(Listing):
    """A rule choice that is left out is as in 1830."""

    family: str = "rail"
    service: str = OPERATIONS
    partners: tuple[str, ...] = (MARKET, MAP)
    currency: str = "$"
    options: Sequence[Option] = (WHAT_IF,)
    players: range = field(init=False)

    board: Board
    bank: int
    starting_cash: Mapping[int, int]
    certificate_limit: Mapping[int, int]
    """Both are by the number of players."""
    privates: Mapping[str, Private]
    """Cheapest first."""
    corporations: Mapping[str, Charter]
    """In the order in which they discard."""
    trains: Mapping[str, Train]
    phases: Mapping[str, Phase]

    # The auction.
    least_raise: int = 5
    """Also what a private gets cheaper by."""
    bid_step: int = 1
    discounts_every_private: bool = False
    """If not, only the first private gets cheaper when all pass. After its sale, income is paid."""

    # Stock rounds.
    float_percent: int = 60
    holding_limit_percent: int = 60
    pool_limit_percent: int = 50
    sells_around_purchase: bool = True
    """Whether a turn may have sales both before and after its purchase."""
    sells_in_blocks: bool = False
    """Whether a corporation can be sold only once in a turn or an emergency."""
    several_brown_from_ipo: bool = False
    players_trade_privates: bool = True

    # Operating rounds.
    homes_at_round_start: bool = False
    """If not, a home station is placed in its corporation's first turn."""
    second_tile_fee: int | None = None
    """The price of a second yellow tile, or None for one tile a turn."""
    upgrades_must_be_of_use: bool = False
    """Whether an upgrade must give the corporation new track or a better city."""
    discards_go_to_pool: bool = True
    """If not, discarded and traded-in trains leave the game."""
    president_helps_second_hand: bool = True
    """Whether a president may pay towards another corporation's train."""
    emergency_keeps_presidencies: bool = False
    """If not, an emergency sale must keep only the operating corporation's president."""

    # What is the title's own.
    hooks: Hooks[Any] = field(default_factory=Hooks)
    secrets: Secrets[Any] = field(default_factory=Secrets)
    own_state: object = None
    """The first value of `State.own`. It must be immutable."""
    legends: Sequence[Legend] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "players", range(min(self.starting_cash), max(self.starting_cash) + 1))
        if mistakes := list(self._mistakes()):
            raise ValueError(f"The spec of {self.id} is wrong: {'; '.join(mistakes)}.")

    @cached_property
    def last_train(self) -> Train:
        """The type of which the bank never runs out."""
        return list(self.trains.values())[-1]

    @cached_property
    def homes(self) -> Mapping[str, Sequence[str]]:
        """By hex, the corporations whose home it is."""
        charters = self.corporations.values()
        return {each.home: [c.id for c in charters if c.home == each.home] for each in charters if each.home}

    @cached_property
    def bonus_shares(self) -> tuple[str, ...]:
        """The corporations whose share may come with a private."""
        abilities = (private.ability for private in self.privates.values())
        return next((ability.among for ability in abilities if isinstance(ability, BonusShare)), ())

    @cached_property
    def out_of_turn_powers(self) -> Mapping[str, str]:
        """The service of each private that a player can use out of turn."""
        return {
            id: MARKET if isinstance(private.ability, Exchange) else MAP
            for id, private in self.privates.items()
            if isinstance(private.ability, Exchange | PlayerTile)
        }

    def has_reached(self, phase: str, other: str) -> bool:
        """Whether `phase` is `other` or a later one."""
        order = list(self.phases)
        return order.index(phase) >= order.index(other)

    def with_rules(self, optional_rules: Sequence[str]) -> "Spec":
        """Refuses, by name, an optional rule that the title lacks."""
        known = [option.id for option in self.options if isinstance(option, OptionalRule)]
        for rule in optional_rules:
            if rule not in known:
                raise Refusal(
                    "optional_rules",
                    "{title} is not played with the optional rule {rule} here.",
                    title=self.id,
                    rule=repr(shown(rule)),
                )
        return _variant(self, frozenset(optional_rules)) if optional_rules else self

    def _mistakes(self) -> Iterator[str]:
        """Names that lead nowhere, so that a title's author hears of them at once and not in mid-game."""
        hexes = [charter.home for charter in self.corporations.values() if charter.home]
        tiles: list[str] = []
        corporations = list(self.bonus_shares)
        for private in self.privates.values():
            hexes += private.blocks
            if isinstance(private.ability, TileGrant):
                hexes += private.ability.hexes
                tiles += private.ability.tiles
            elif isinstance(private.ability, StaysOpen) and not private.closes_in:
                yield f"{private.id} needs the phase in which it would close"
            elif isinstance(private.ability, Presidency | Exchange):
                corporations.append(private.ability.corporation)
        phases = [
            *self.trains,
            *(private.closes_in for private in self.privates.values() if private.closes_in),
        ]
        phases += [train.on_sale_from for train in self.trains.values() if train.on_sale_from]
        trains = [*self.phases, *(train.rusted_by for train in self.trains.values() if train.rusted_by)]
        changed = [name for rule in self.options if isinstance(rule, OptionalRule) for name in rule.changes]
        for kind, named, known in (
            ("hex", hexes, self.board.hexes),
            ("tile", tiles, self.board.tile_counts),
            ("corporation", corporations, self.corporations),
            ("phase", phases, self.phases),
            ("train", trains, self.trains),
            ("rule choice", changed, [each.name for each in fields(self) if each.init]),
        ):
            yield from (f"there is no {kind} {name}" for name in dict.fromkeys(named) if name not in known)
        if [train for train in self.trains.values() if train.copies is None] != [self.last_train]:
            yield "the last type of train, and no other, must have no limit on its copies"
        if not set(self.players) == set(self.starting_cash) == set(self.certificate_limit):
            yield "each number of players needs starting cash and a certificate limit"


@cache
def _variant(spec: Spec, optional_rules: frozenset[str]) -> Spec:
    rules = (rule for rule in spec.options if isinstance(rule, OptionalRule) and rule.id in optional_rules)
    return replace(spec, **{name: value for rule in rules for name, value in rule.changes.items()})
