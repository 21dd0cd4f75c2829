"""Real turns a second on this platform, beside the same platform with one hand-written piece replaced.

    python benchmarks/plumbing.py [VARIANT or CHECKOUT]...

Each variant is a whole `roundhouse up`, whose processes are patched as they start. A checkout is another
copy of the repository with its own .venv. Each runs beside this checkout, and the two alternate in every
round, because a machine's speed drifts. Only two run at once, since an idle platform also uses CPU. A turn
gets the game, lists the moves and plays one, all through the gateway. With --bare it is only the move, in
forks of bots' games, as in the headline of `roundhouse bench`.
"""

import argparse
import sys
from functools import partial
from math import exp, log, sqrt
from pathlib import Path
from statistics import geometric_mean, median, stdev
from tempfile import TemporaryDirectory

WARM_UP_TURNS = 4


def unary_calls() -> None:
    """A gRPC call for each request, in place of the multiplexed stream."""
    from roundhouse_runtime.rpc import Channels

    replace(Channels, Channels.shared.__name__, Channels.__getitem__)


def redis_pool() -> None:
    """A pooled connection for each Redis command, in place of the pipelined one."""
    from roundhouse_runtime.redis.client import RedisClient
    from roundhouse_runtime.redis.masters import key_of

    async def send(self, *command):
        pool = self.client_for(await self._node_of(key_of(command))).connection_pool
        connection = await pool.get_connection()
        try:
            await connection.send_command(*command)
            return await connection.read_response()
        finally:
            await pool.release(connection)

    replace(RedisClient, RedisClient.execute_shared.__name__, send)


def json_format() -> None:
    """Protobuf's own JSON mapping, in place of the codec. Its output differs a little."""
    from google.protobuf.json_format import MessageToDict, ParseDict, ParseError

    from roundhouse_kernel.json_codec import reading, writing

    write = partial(
        MessageToDict, preserving_proto_field_name=True, always_print_fields_with_no_presence=True
    )
    replace(writing, "_writer", lambda descriptor: write)
    fill = reading._fill

    def read(message, document, path, strict):
        try:
            ParseDict(document, message, ignore_unknown_fields=not strict)
        except ParseError:  # The gateway's API examples spell enums as the codec does. No turn comes here.
            fill(message, document, path, strict)

    replace(reading, "_fill", read)


VARIANTS = {patch.__name__: patch for patch in (unary_calls, redis_pool, json_format)}


def replace(owner: object, name: str, value: object) -> None:
    """Ends the process if the name has gone, since an unpatched variant would seem to gain nothing."""
    if not hasattr(owner, name):
        sys.exit(f"{owner} has no {name}.")
    setattr(owner, name, value)


def python_for(name: str, folder: Path) -> list[str]:
    """The command that runs a module of this variant or checkout."""
    if name not in VARIANTS:
        return [str(Path(name, ".venv/bin/python").absolute()), "-P", "-m"]
    folder.mkdir()
    (folder / "sitecustomize.py").write_text(f"import runpy; runpy.run_path({__file__!r})[{name!r}]()")
    return ["env", f"PYTHONPATH={folder}", sys.executable, "-P", "-m"]


def main() -> None:
    # Imported here, because every patched process also runs this file.
    import uvloop

    from roundhouse.bench import loads, targets
    from roundhouse.bench.scripts import one_of_each_family, stretches, write_script

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("others", nargs="*", default=list(VARIANTS), help=f"default: {' '.join(VARIANTS)}")
    parser.add_argument("--rounds", type=int, default=10, help="even, as they take turns to go first")
    parser.add_argument("--tables", type=int, default=32)
    parser.add_argument("--turns", type=int, default=40, help="at each table in each round")
    parser.add_argument("--bare", action="store_true", help="a turn is only its move")
    options = parser.parse_args()
    titles = one_of_each_family()
    scripts = [write_script(title, seed=0) for title in titles] if options.bare else []

    originals = {}

    async def play_bare(platform: targets.Target, turns: int):
        if platform.url not in originals:
            originals[platform.url] = await loads.upload(platform, scripts)
        games = stretches(scripts, options.tables, turns)
        return await loads.scripted("", platform, originals[platform.url], options.tables, games)

    def play(platform: targets.Target, turns: int):
        if options.bare:
            return uvloop.run(play_bare(platform, turns))
        return uvloop.run(loads.at_tables("", platform, titles, options.tables, turns))

    def describe(runs) -> str:
        speed, cpu = (median(run[key] for run in runs) for key in ("moves_per_second", "cpu_ms_per_move"))
        return f"{speed:.0f} turns/s at {cpu:.2f} ms of CPU a turn"

    with TemporaryDirectory() as scratch, targets.platform(Path(scratch, "ours")) as ours:
        play(ours, WARM_UP_TURNS)
        for number, name in enumerate(options.others):
            python = python_for(name, Path(scratch, f"patch-{number}"))
            with targets.platform(Path(scratch, str(number)), python) as other:
                play(other, WARM_UP_TURNS)
                pairs = []
                for round_ in range(options.rounds):
                    order = -1 if round_ % 2 else 1
                    pairs.append([play(each, options.turns) for each in (ours, other)[::order]][::order])
            gains = [first["moves_per_second"] / second["moves_per_second"] for first, second in pairs]
            our_runs, other_runs = zip(*pairs, strict=True)
            print(f"{name}: {describe(other_runs)}\nthis checkout: {describe(our_runs)}")
            gain, error = geometric_mean(gains), exp(2 * stdev(map(log, gains)) / sqrt(len(gains)))
            print(f"{gain:.2f} times as fast ({gain / error:.2f} to {gain * error:.2f} at 95%)\n", flush=True)


if __name__ == "__main__":
    main()
