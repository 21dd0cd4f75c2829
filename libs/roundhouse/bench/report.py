"""The results as text."""

from collections.abc import Iterator, Mapping, Sequence

from roundhouse.bench.measure import Result

HEADING = "    RUN               CLIENTS  GAMES  MOVES  HAND-OVERS  MOVES/S  P50 MS  P99 MS  CPU MS/MOVE"
RATIOS = {
    "share_of_multiplexed_floor": "Moves a second, as a share of the floor's, both multiplexed",
    "share_of_floor": "As a share of the floor's with unary gRPC calls",
    "share_of_pooled_floor": "As a share of the floor's with unary calls and a Redis pool",
    "time_with_many_games": "Time for a move with ten times the games, as a multiple",
    "cpu_with_many_games": "CPU for a move with ten times the games, as a multiple",
}


def row(number: int, result: Result) -> str:
    cpu = "" if result["cpu_ms_per_move"] is None else f"{result['cpu_ms_per_move']:13.2f}"
    return (
        "{number:<4}{name:<18}{clients:7}{games:7}{moves:7}{hand_overs:12}"
        "{moves_per_second:9.0f}{p50_ms:8.1f}{p99_ms:8.1f}{cpu}"
    ).format(number=number, cpu=cpu, **result)


def summary(results: Sequence[Result], ratios: Mapping[str, float]) -> Iterator[str]:
    names = sorted({name for result in results for name in result["processes"]})
    numbers = "".join(f"{number:7}" for number in range(1, len(results) + 1))
    for heading, key, form in (
        ("CPU MS/MOVE", "cpu_ms_per_move", "7.2f"),
        ("MEMORY, MIB", "memory_mib", "7.0f"),
    ):
        yield f"\n{heading + ' IN RUN':<20}{numbers}"
        for name in names:
            usages = (dict(result["processes"].get(name, {})) for result in results)
            yield f"{name:<20}" + "".join(format(usage[key], form) if usage else " " * 7 for usage in usages)
    if ratios:
        yield ""
    yield from (f"{label}: {ratios[name]:.2f}" for name, label in RATIOS.items() if name in ratios)
