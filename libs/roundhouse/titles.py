"""The one place where several services' rules meet in a process. A title loads when it is asked for."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, NamedTuple

from google.protobuf.message import Message

from roundhouse_events.play.rules import Rules, Title
from roundhouse_events.play.table import Local, Table
from roundhouse_events.play.words import Refusal


class Box(NamedTuple):
    """All that it takes to play a title."""

    title: Title[Any]
    rules: dict[str, Rules[Any]]
    rounds_played: Callable[[Any], int]

    def set_up(self, players: int, options: Message, seed: bytes) -> Table[Any]:
        return Table.set_up(
            self.title, {name: Local(r) for name, r in self.rules.items()}, players, options, seed
        )


@cache
def box(title: str) -> Box:
    if title not in _BOXES:
        raise Refusal("no_such_title", "The title is one of: {titles}.", titles=", ".join(_BOXES))
    return _BOXES[title]()


def _by_service(rules: Iterable[Rules[Any]]) -> dict[str, Rules[Any]]:
    return {part.service: part for part in rules}


def _rail() -> Box:
    from roundhouse_map.rules import RULES as MAP
    from roundhouse_market.rules import RULES as MARKET
    from roundhouse_operations.routing.here import find_run
    from roundhouse_operations.rules import rules
    from roundhouse_operations.title import TITLE

    return Box(TITLE, _by_service([MARKET, MAP, rules(find_run)]), lambda state: state.stock.number)


def _civilization() -> Box:
    from roundhouse_civilization.rules import RULES
    from roundhouse_civilization.title import TITLE

    return Box(TITLE, _by_service([RULES]), lambda state: state.round)


_BOXES = {"1882": _rail, "civilization": _civilization}
TITLES = tuple(_BOXES)
