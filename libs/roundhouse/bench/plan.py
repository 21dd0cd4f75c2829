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
FLOOR, POOLED, CONVOY = "floor", "floor, pooled", "floor, convoy"
BOTH, CROWDED = "both titles", "both, many games"
COMPARED = {
    "share_of_floor": FLOOR,
    "share_of_pooled_floor": POOLED,
    "share_of_convoy_floor": CONVOY,
    "time_with_many_games": CROWDED,
}
"""Each is the moves a second of both titles, divided by those of this run."""


async def runs(
    platform: Target,
    floor: Target,
    scripts: Sequence[Script],
    parts: Collection[str],
    clients: int,
    games: int,
    rounds: int,
) -> AsyncIterator[Result]:
    floor, pooled, convoy = (
        floor._replace(url=f"{floor.url}/{way}") for way in ("shared", "pooled", "convoy")
    )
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
        # The two take turns, as a machine's speed drifts.
        yield await loads.on_floor(FLOOR, floor, clients, both)
        for _ in range(rounds):
            yield await loads.scripted(BOTH, platform, originals, clients, both)
            yield await loads.on_floor(FLOOR, floor, clients, both)
    if "many" in parts:
        yield await loads.on_floor(POOLED, pooled, clients, both)
        yield await loads.on_floor(CONVOY, convoy, clients, both)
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
    both = [result for result in results if result["name"] == BOTH]
    if not both:
        return {}
    speed, found = mean(result["moves_per_second"] for result in both), {}
    for ratio, name in COMPARED.items():
        if others := [r for r in results if r["name"] == name and r["moves"] == both[0]["moves"]]:
            found[ratio] = speed / mean(other["moves_per_second"] for other in others)
    for crowded in results:
        if crowded["name"] == CROWDED and (cpu := crowded["cpu_ms_per_move"]):
            found["cpu_with_many_games"] = cpu / mean(result["cpu_ms_per_move"] or 0 for result in both)
    return {name: round(ratio, 2) for name, ratio in found.items()}
