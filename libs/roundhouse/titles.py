"""Loads a title, on first use, with the rules of all its services. Nothing else combines services' rules."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, NamedTuple

from google.protobuf.message import Message

from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.rules import Rules, Title
from roundhouse_kernel.table import LocalDecider, Table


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
    if title not in _LOADERS:
        raise Refusal("no_such_title", "The title is one of: {titles}.", titles=", ".join(_LOADERS))
    return _LOADERS[title]()


def _by_service(rules: Iterable[Rules[Any]]) -> dict[str, Rules[Any]]:
    return {part.service: part for part in rules}


def _rail() -> LoadedTitle:
    from roundhouse_map.rules.steps import RULES as MAP
    from roundhouse_market.rules.steps import RULES as MARKET
    from roundhouse_operations.rules.local_search import find_run
    from roundhouse_operations.rules.steps import rules
    from roundhouse_operations.rules.title import TITLE

    return LoadedTitle(TITLE, _by_service([MARKET, MAP, rules(find_run)]), lambda state: state.stock.number)


def _civilization() -> LoadedTitle:
    from roundhouse_civilization.rules.deciding import RULES
    from roundhouse_civilization.rules.title import TITLE

    return LoadedTitle(TITLE, _by_service([RULES]), lambda state: state.round)


_LOADERS = {"1882": _rail, "civilization": _civilization}
TITLES = tuple(_LOADERS)
