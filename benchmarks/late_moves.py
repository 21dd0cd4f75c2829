"""What a move costs through the gateway late in a game, beside the same kind of move early in it.

Usage: python benchmarks/late_moves.py URL ../shared/1882/games/real/5236.json

Late play has more operating turns, and so more hand-overs. Moves are therefore also compared kind by kind.
"""

import statistics
import sys
import time
from collections import defaultdict
from pathlib import Path

from google.protobuf.message import Message

import roundhouse
from roundhouse.client import Client
from roundhouse.titles import TITLES, load_title
from roundhouse_kernel.envelope import move_kind
from roundhouse_kernel.files import title_of

GAMES = 3


def timed_game(client: Client, data: bytes) -> list[tuple[Message, float]]:
    title = title_of(data, TITLES)
    export = load_title(title).title.read(data)
    moves = [(b.seat, b.move) for b in roundhouse.import_game(data)._table.batches if b.move is not None]
    game = client.create_game(title, len(export.players), export.options)
    version, times = client.game(game).version, []
    for seat, move in moves:
        start = time.perf_counter()
        version = client.play(game, version, move, seat)
        times.append((move, (time.perf_counter() - start) * 1000))
    return times


def main(url: str, path: str) -> None:
    early, late = defaultdict(list), defaultdict(list)
    with Client(url) as client:
        for _ in range(GAMES):
            times = timed_game(client, Path(path).read_bytes())
            quarter = len(times) // 4
            for part, by_kind in ((times[:quarter], early), (times[-quarter:], late)):
                for move, ms in part:
                    by_kind["all moves"].append(ms)
                    by_kind[move_kind(move).name].append(ms)
    print(f"{'median ms':<20}{'first quarter':>14}{'last quarter':>14}{'ratio':>8}")
    for kind in sorted(early.keys() & late.keys()):
        first, last = statistics.median(early[kind]), statistics.median(late[kind])
        print(f"{kind:<20}{first:>14.1f}{last:>14.1f}{last / first:>8.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
