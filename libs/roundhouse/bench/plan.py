"""The runs, in order, and how they compare."""

from collections.abc import AsyncIterator, Collection, Sequence
from statistics import mean

from roundhouse.bench import loads
from roundhouse.bench.meter import Result
from roundhouse.bench.scripts import Script, cut, stretches
from roundhouse.bench.targets import Target

STRETCH = 20
"""Moves in each game, unless it is one of the many."""
MANY = 10
FLOOR, POOLED, BOTH, CROWDED = "floor", "floor, pooled", "both titles", "both, many games"


async def runs(
    platform: Target,
    floor: Target,
    scripts: Sequence[Script],
    parts: Collection[str],
    clients: int,
    games: int,
) -> AsyncIterator[Result]:
    floor, pooled = (floor._replace(url=f"{floor.url}/{client}") for client in ("shared", "pooled"))
    originals = await loads.upload(platform, scripts)
    titles = sorted({script.title for script in scripts})
    by_title = {title: [script for script in scripts if script.title == title] for title in titles}
    few, some = max(1, games // 10), max(clients, games // 2)
    both = stretches(scripts, games, STRETCH)
    await loads.scripted(
        "warming", platform, originals, 1, stretches(scripts, max(few, len(titles)), STRETCH)
    )

    if "one" in parts:
        yield await loads.on_floor(FLOOR, floor, 1, stretches(scripts, few, STRETCH))
        for title, own in by_title.items():
            yield await loads.scripted(title, platform, originals, 1, stretches(own, few, STRETCH))
        yield await loads.scripted(
            "both, listing", platform, originals, 1, stretches(scripts, few, STRETCH), True
        )
    if "many" in parts or "games" in parts:
        # The floor runs on either side, as a machine's speed drifts.
        yield await loads.on_floor(FLOOR, floor, clients, both)
        yield await loads.scripted(BOTH, platform, originals, clients, both)
        yield await loads.on_floor(FLOOR, floor, clients, both)
    if "many" in parts:
        yield await loads.on_floor(POOLED, pooled, clients, both)
        for title, own in by_title.items():
            yield await loads.scripted(title, platform, originals, clients, stretches(own, some, STRETCH))
    if "tables" in parts:
        listed = stretches(scripts, some, STRETCH)
        yield await loads.scripted("both, listing", platform, originals, clients, listed, True)
        yield await loads.at_tables("both, at tables", platform, titles, clients, 2 * STRETCH)
    if "games" in parts:
        yield await loads.scripted(CROWDED, platform, originals, clients, cut(both, STRETCH // MANY))


def ratios(results: Sequence[Result]) -> dict[str, float]:
    """Those for which the runs were made."""
    named = {result["name"]: result for result in results}
    found = {}
    if both := named.get(BOTH):
        floors = [r for r in results if r["name"] == FLOOR and r["games"] == both["games"]]
        found["share_of_floor"] = both["moves_per_second"] / mean(r["moves_per_second"] for r in floors)
        if pooled := named.get(POOLED):
            found["share_of_pooled_floor"] = both["moves_per_second"] / pooled["moves_per_second"]
        if crowded := named.get(CROWDED):
            found["time_with_many_games"] = both["moves_per_second"] / crowded["moves_per_second"]
            if crowded["cpu_ms_per_move"] and both["cpu_ms_per_move"]:
                found["cpu_with_many_games"] = crowded["cpu_ms_per_move"] / both["cpu_ms_per_move"]
    return {name: round(ratio, 2) for name, ratio in found.items()}
