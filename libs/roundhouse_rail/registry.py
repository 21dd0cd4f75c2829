"""The rail titles among those that are installed."""

from collections.abc import Mapping
from functools import cache

from roundhouse_kernel.json_codec import shown
from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.titles import registry
from roundhouse_rail.spec import Spec


@cache
def rail_titles() -> Mapping[str, Spec]:
    """By id, the default title first."""
    return {id: listing for id, listing in registry().items() if isinstance(listing, Spec)}


def rail_title(id: str = "") -> Spec:
    """An empty id stands for the default title."""
    titles = rail_titles()
    if not id:
        return next(iter(titles.values()))
    if id not in titles:
        raise Refusal(
            "unknown_rail_title",
            "There is no rail title {title}. Choose from: {known}.",
            title=repr(shown(id)),
            known=", ".join(titles),
        )
    return titles[id]
