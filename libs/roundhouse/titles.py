"""Loads a title, on first use, with the rules of all its services. Nothing else combines services' rules."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, NamedTuple

from google.protobuf.message import Message

from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.rules import Rules, Title
from roundhouse_kernel.table import LocalDecider, Table
from roundhouse_kernel.titles import registry

TITLES = tuple(registry())


class LoadedTitle(NamedTuple):
    """A title together with the rules of each of its services, by service name."""

    title: Title[Any]
    rules: dict[str, Rules[Any]]
    rounds_played: Callable[[Any], int]

    def set_up(self, players: int, options: Message, seed: bytes) -> Table[Any]:
        return Table.set_up(
            self.title, {name: LocalDecider(r) for name, r in self.rules.items()}, players, options, seed
        )


@cache
def load_title(title: str) -> LoadedTitle:
    if title not in TITLES:
        raise Refusal("no_such_title", "The title is one of: {titles}.", titles=", ".join(TITLES))
    return _rail(title) if registry()[title].family == "rail" else _civilization()


def _by_service(rules: Iterable[Rules[Any]]) -> dict[str, Rules[Any]]:
    return {part.service: part for part in rules}


def _rail(id: str) -> LoadedTitle:
    from roundhouse_map.rules.steps import RULES as MAP
    from roundhouse_market.rules.steps import RULES as MARKET
    from roundhouse_operations.rules.local_search import find_run
    from roundhouse_operations.rules.steps import rules
    from roundhouse_operations.rules.title import title_of
    from roundhouse_rail.registry import rail_title

    services = _by_service([MARKET, MAP, rules(find_run)])
    return LoadedTitle(title_of(rail_title(id)), services, lambda state: state.stock.number)


def _civilization() -> LoadedTitle:
    from roundhouse_civilization.rules.deciding import RULES
    from roundhouse_civilization.rules.title import TITLE

    return LoadedTitle(TITLE, _by_service([RULES]), lambda state: state.round)
