"""The runs, in order, and how they compare."""

from collections.abc import AsyncIterator, Collection, Sequence
from statistics import mean

from roundhouse.bench import loads
from roundhouse.bench.measure import Result
from roundhouse.bench.scripts import Script, Stretch, cut, stretches
from roundhouse.bench.targets import Target

STRETCH = 20
"""The moves played in each game, except in the run with many games."""
MANY_GAMES_FACTOR = 10
MULTIPLEXED, UNARY, POOLED = "floor, multiplexed", "floor", "floor, pooled"
FLOOR_PATHS = {MULTIPLEXED: "/multiplexed", UNARY: "/shared", POOLED: "/pooled"}
BOTH, MANY_GAMES = "both titles", "both, many games"
COMPARED = {
    "share_of_multiplexed_floor": MULTIPLEXED,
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
    originals = await loads.upload(platform, scripts)
    titles = sorted({script.title for script in scripts})
    by_title = {title: [script for script in scripts if script.title == title] for title in titles}
    few, some = max(1, games // 10), max(clients, games // 2)
    both = stretches(scripts, games, STRETCH)

    async def on_platform(name: str, count: int, played: Sequence[Stretch], listing: bool = False) -> Result:
        return await loads.scripted(name, platform, originals, count, played, listing)

    async def on_floor(name: str, count: int, played: Sequence[Stretch]) -> Result:
        return await loads.on_floor(name, floor._replace(url=floor.url + FLOOR_PATHS[name]), count, played)

    await on_platform("warming", 1, stretches(scripts, max(few, len(titles)), STRETCH))
    if "one" in parts:
        yield await on_floor(MULTIPLEXED, 1, stretches(scripts, few, STRETCH))
        for title, own in by_title.items():
            yield await on_platform(title, 1, stretches(own, few, STRETCH))
        yield await on_platform("both, listing", 1, stretches(scripts, few, STRETCH), listing=True)
    if "many" in parts or "games" in parts:
        # The platform and the floor alternate, because a machine's speed drifts.
        yield await on_floor(MULTIPLEXED, clients, both)
        for _ in range(rounds):
            yield await on_platform(BOTH, clients, both)
            yield await on_floor(MULTIPLEXED, clients, both)
        yield await on_floor(UNARY, clients, both)
    if "many" in parts:
        yield await on_floor(POOLED, clients, both)
        for title, own in by_title.items():
            yield await on_platform(title, clients, stretches(own, some, STRETCH))
    if "tables" in parts:
        yield await on_platform("both, listing", clients, stretches(scripts, some, STRETCH), listing=True)
        yield await loads.at_tables("both, at tables", platform, titles, clients, 2 * STRETCH)
    if "games" in parts:
        yield await on_platform(MANY_GAMES, clients, cut(both, STRETCH // MANY_GAMES_FACTOR))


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
