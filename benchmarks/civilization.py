"""CPU time to list the moves of Civilization and play one, in process, by round and beside the map's size.

Usage: python benchmarks/civilization.py [GAMES]. The baseline is the same for 1882, with random play.
"""

import statistics
import sys
import time
from collections import defaultdict

import roundhouse

ROUNDS = (range(1, 6), range(13, 18), range(28, 33))


def timed_moves(title: str, bot_name: str, seed: int, **options: object) -> list[tuple[int, int, int, float]]:
    """For each move: its round, the map's size, the moves listed, and the ms without the bot's choice."""
    game, bot = (
        roundhouse.new_game(title, 2 + seed % 4, seed=seed, **options),
        roundhouse.bot(bot_name, seed=seed),
    )
    rows = []
    while not game.finished:
        spaces, round = len(getattr(game.view().state, "lands", ())), game.round
        move = bot.choose(game.copy().view(game.next_seat))
        start = time.process_time()
        listed = len(game.moves())
        game.play(move)
        rows.append((round, spaces, listed, (time.process_time() - start) * 1000))
    return rows


def main(games: str = "12") -> None:
    for bot in ("standard", "random"):
        print(f"{bot} bots")
        seeds = range(int(games))
        report([row for seed in seeds for row in timed_moves("civilization", bot, seed, round_limit=32)])
    rail = [row[-1] for seed in range(2) for row in timed_moves("1882", "random", seed)]
    print(f"1882, for comparison: {statistics.fmean(rail):.2f} ms")


def report(rows: list[tuple[int, int, int, float]]) -> None:
    groups = defaultdict(list, {"all": rows})
    for rounds in ROUNDS:
        groups[f"{rounds[0]} to {rounds[-1]}"] = [row for row in rows if row[0] in rounds]
    print(f"{'rounds':<10}{'moves':>8}{'spaces':>8}{'listed':>8}{'mean ms':>9}")
    for name, group in groups.items():
        if group:
            _, spaces, listed, ms = map(statistics.fmean, zip(*group, strict=True))
            print(f"{name:<10}{len(group):>8}{spaces:>8.0f}{listed:>8.1f}{ms:>9.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
