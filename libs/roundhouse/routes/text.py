"""Text that the tables and the pictures share."""

from typing import Any

Document = dict[str, Any]
"""An answer, or part of one, as `--json` prints it."""


def printable(text: str) -> str:
    """A user's text without terminal control characters, or any that XML cannot hold."""
    return "".join(char if char.isprintable() else "?" for char in text)


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def proof_note(answer: Document, currency: str) -> str:
    if answer["optimal"]:
        return "proven best"
    return f"not proven: no run earns over {currency}{answer['upper_bound']}"


def itinerary(route: Document, currency: str) -> str:
    """The stops of a route on the map are hexes, and those of a graph are names."""
    stops = " - ".join(stop if isinstance(stop, str) else stop["hex"] for stop in route["stops"])
    notes = [f"bypassing {' and '.join(route['bypassed'])}"] if route.get("bypassed") else []
    notes += [f"with a bonus of {currency}{route['bonus']}"] if route.get("bonus") else []
    return ", ".join([printable(stops), *notes])
