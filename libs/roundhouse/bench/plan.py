"""The runs, in order, and how they compare."""

from collections.abc import AsyncIterator, Collection, Sequence
from statistics import mean

from roundhouse.bench import loads
from roundhouse.bench.measure import Result
from roundhouse.bench.scripts import Script, cut, stretches
from roundhouse.bench.targets import Target

STRETCH = 20
"""The moves played in each game, except in the run with many games."""
MANY_GAMES_FACTOR = 10
MULTIPLEXED, UNARY, POOLED = "floor, multiplexed", "floor", "floor, pooled"
BOTH, MANY_GAMES = "both titles", "both, many games"
COMPARED = {
    "share_of_multiplexed_floor": MULTIPLEXED,
    "share_of_convoy_floor": MULTIPLEXED,  # The same figure under its released name.
    "share_of_floor": UNARY,
    "share_of_pooled_floor": POOLED,
    "time_with_many_games": MANY_GAMES,
}
"""Each ratio is the moves a second of the run with both titles, divided by those of the named run."""


async def runs(
    platform: Target,
    floor: Target,
    scripts: Sequence[Script],
    parts: Collection[str],
    clients: int,
    games: int,
    rounds: int,
) -> AsyncIterator[Result]:
    floor, unary, pooled = (
        floor._replace(url=f"{floor.url}/{way}") for way in ("multiplexed", "shared", "pooled")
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
        yield await loads.on_floor(MULTIPLEXED, floor, 1, stretches(scripts, few, STRETCH))
        for title, own in by_title.items():
            yield await loads.scripted(title, platform, originals, 1, stretches(own, few, STRETCH))
        yield await loads.scripted(
            "both, listing", platform, originals, 1, stretches(scripts, few, STRETCH), True
        )
    if "many" in parts or "games" in parts:
        # The platform and the floor alternate, because a machine's speed drifts.
        yield await loads.on_floor(MULTIPLEXED, floor, clients, both)
        for _ in range(rounds):
            yield await loads.scripted(BOTH, platform, originals, clients, both)
            yield await loads.on_floor(MULTIPLEXED, floor, clients, both)
        yield await loads.on_floor(UNARY, unary, clients, both)
    if "many" in parts:
        yield await loads.on_floor(POOLED, pooled, clients, both)
        for title, own in by_title.items():
            yield await loads.scripted(title, platform, originals, clients, stretches(own, some, STRETCH))
    if "tables" in parts:
        listed = stretches(scripts, some, STRETCH)
        yield await loads.scripted("both, listing", platform, originals, clients, listed, True)
        yield await loads.at_tables("both, at tables", platform, titles, clients, 2 * STRETCH)
    if "games" in parts:
        yield await loads.scripted(
            MANY_GAMES, platform, originals, clients, cut(both, STRETCH // MANY_GAMES_FACTOR)
        )


def ratios(results: Sequence[Result]) -> dict[str, float]:
    """The ratios whose runs were made."""
    both = [result for result in results if result["name"] == BOTH]
    if not both:
        return {}
    speed, found = mean(result["moves_per_second"] for result in both), {}
    for ratio, name in COMPARED.items():
        if others := [r for r in results if r["name"] == name and r["moves"] == both[0]["moves"]]:
            found[ratio] = speed / mean(other["moves_per_second"] for other in others)
    for run in results:
        if run["name"] == MANY_GAMES and (cpu := run["cpu_ms_per_move"]):
            found["cpu_with_many_games"] = cpu / mean(result["cpu_ms_per_move"] or 0 for result in both)
    return {name: round(ratio, 2) for name, ratio in found.items()}
