"""The registry of titles. Any installed package adds one with an entry point in `roundhouse.titles`."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import entry_points
from importlib.resources import files
from typing import Literal

from roundhouse_kernel.json_codec import shown
from roundhouse_kernel.messages import Refusal, Words

ENTRY_POINT_GROUP = "roundhouse.titles"

Translation = Mapping[str, Mapping[str, str]]
"""Under `phrases`, templates by key. Under `terms`, words by id."""


@dataclass(frozen=True)
class Option:
    """A choice at set-up. The API, the command line and the web client's form are made from these."""

    id: str
    kind: Literal["flag", "choice", "number", "optional_rule", "structured"]
    caption: Words
    hint: Words | None = None
    values: Sequence[tuple[str, Words]] = ()
    """The values of a choice, the default first. An empty value leaves the option out."""
    on_by_default: bool = False
    most: int = 0
    fixes_a_draw: bool = False
    """A rated game refuses such an option."""
    holds_secrets: bool = False
    """A tournament refuses such an option."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Listing:
    """What every part of the platform may know of a title, without its rules."""

    id: str
    name: str
    designer: str
    summary: Words
    players: range
    family: str
    """The field of the envelopes that holds its moves, events, views and options."""
    service: str
    """The service that sets its games up and shows them."""
    partners: tuple[str, ...] = ()
    """The other services that decide some of its moves."""
    currency: str = ""
    options: Sequence[Option] = ()
    differences: Sequence[tuple[Words, Words]] = ()
    """How it differs from its family: a heading and an explanation for each point."""
    translations: Mapping[str, Translation] = field(default_factory=dict)
    """By language, the words that only this title has."""
    walkthrough: bytes = b""
    """The JSON script of a guided round. The web client plays that of the first title that has one."""
    is_default: bool = False
    """Whether a log or a position that names no title is of this one. It is listed first."""


@cache
def registry() -> Mapping[str, Listing]:
    """Every installed title, by id."""
    listings = []
    for point in entry_points(group=ENTRY_POINT_GROUP):
        listing = point.load()
        if not isinstance(listing, Listing) or listing.id != point.name:
            raise TypeError(f"The entry point {point.name} = {point.value} must name a title with that id.")
        listings.append(listing)
    return {each.id: each for each in sorted(listings, key=lambda each: (not each.is_default, each.id))}


def listing_of(title: str, unknown: type[Refusal] = Refusal) -> Listing:
    if title not in registry():
        raise unknown(
            "unknown_title",
            "There is no title {title}. Choose from: {known}.",
            title=repr(shown(title)),
            known=", ".join(registry()),
        )
    return registry()[title]


def partners_of(service: str) -> set[str]:
    """The other services that decide moves of the titles that this one sets up."""
    return {partner for each in registry().values() if each.service == service for partner in each.partners}


def translations_in(package: str) -> dict[str, Translation]:
    """Reads a title's `words/LANGUAGE.json` files."""
    found = files(package).joinpath("words").iterdir()
    return {
        file.name.removesuffix(".json"): json.loads(file.read_bytes())
        for file in found
        if file.name.endswith(".json")
    }
