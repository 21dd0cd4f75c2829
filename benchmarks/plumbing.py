"""Real turns a second on this platform, beside the same platform with one hand-written piece replaced.

    python benchmarks/plumbing.py [VARIANT or CHECKOUT]...

Each variant is a whole `roundhouse up`, whose processes are patched as they start. A checkout is another
copy of the repository with its own .venv. All run side by side, and take turns in each round, because a
machine's speed drifts. A turn gets the game, lists the moves and plays one, all through the gateway.
"""

import argparse
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

OURS = "this checkout"


def unary_calls() -> None:
    """A gRPC call for each request, in place of the multiplexed stream."""
    from roundhouse_runtime.rpc import Channels

    replace(Channels, Channels.shared.__name__, Channels.__getitem__)


def redis_pool() -> None:
    """A pooled connection for each Redis command, in place of the pipelined one."""
    from roundhouse_runtime.redis.client import Client
    from roundhouse_runtime.redis.masters import key_of

    async def send(self, *command):
        pool = self.client_for(await self._node_of(key_of(command))).connection_pool
        connection = await pool.get_connection()
        try:
            await connection.send_command(*command)
            return await connection.read_response()
        finally:
            await pool.release(connection)

    replace(Client, Client.quick.__name__, send)


def json_format() -> None:
    """Protobuf's own JSON mapping, in place of the codec. Its output differs a little."""
    from google.protobuf.json_format import MessageToDict, ParseDict, ParseError

    from roundhouse_kernel.codec import reading, writing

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
    if name == OURS:
        return [sys.executable, "-P", "-m"]
    if name not in VARIANTS:
        return [str(Path(name, ".venv/bin/python").absolute()), "-P", "-m"]
    folder.mkdir()
    (folder / "sitecustomize.py").write_text(f"import runpy; runpy.run_path({__file__!r})[{name!r}]()")
    return ["env", f"PYTHONPATH={folder}", sys.executable, "-P", "-m"]


def main() -> None:
    # Imported here, because every patched process also runs this file.
    import uvloop

    from roundhouse.bench import loads, targets
    from roundhouse.titles import TITLES

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("others", nargs="*", default=list(VARIANTS), help=f"default: {' '.join(VARIANTS)}")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--tables", type=int, default=32)
    parser.add_argument("--turns", type=int, default=40, help="at each table in each round")
    options = parser.parse_args()
    names = [OURS, *options.others]

    with TemporaryDirectory() as scratch, ExitStack() as stack, ThreadPoolExecutor(2) as threads:

        def start(number: int) -> targets.Target:
            python = python_for(names[number], Path(scratch, f"patch-{number}"))
            return stack.enter_context(targets.platform(Path(scratch, str(number)), python))

        def play(name: str, turns: int):
            run = uvloop.run(loads.at_tables(name, platforms[name], sorted(TITLES), options.tables, turns))
            print(
                f"{name}: {run['moves_per_second']:.0f} turns/s",
                file=sys.stderr,
                flush=True,
            )
            return run

        platforms = dict(zip(names, threads.map(start, range(len(names))), strict=True))
        for name in names:
            play(name, 4)  # Warms up imports and caches.
        rounds = []
        for number in range(options.rounds):
            rounds.append({name: play(name, options.turns) for name in names[:: -1 if number % 2 else 1]})

    print(f"{'':<28}{'TURNS/S':>8}{'CPU MS/TURN':>13}   THIS CHECKOUT'S SPEED AS A MULTIPLE: MEDIAN (RANGE)")
    for name in names:
        speed, cpu = (
            median(each[name][key] for each in rounds) for key in ("moves_per_second", "cpu_ms_per_move")
        )
        gains = [each[OURS]["moves_per_second"] / each[name]["moves_per_second"] for each in rounds]
        print(
            f"{name:<28}{speed:8.0f}{cpu:13.2f}   {median(gains):.2f} ({min(gains):.2f} to {max(gains):.2f})"
        )


if __name__ == "__main__":
    main()
