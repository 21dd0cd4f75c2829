"""How the standard bot's games of Civilization end, among its own kind and against random bots.

Usage: python benchmarks/civilization_bots.py [GAMES [GAMES_AGAINST_RANDOM [FIRST_SEED]]]
The games are for each player count.
"""

import statistics
import sys
import time
from typing import NamedTuple

import roundhouse

ROUNDS = 60


class Played(NamedTuple):
    by_victory: bool
    winners: list[str]
    rounds: int
    thinking: list[float]
    """The standard bot's CPU time for each of its moves."""


def play(names: list[str], seed: int) -> Played:
    game = roundhouse.new_game("civilization", len(names), seed=seed, round_limit=ROUNDS)
    bots = [roundhouse.bot(name, seed=seed * len(names) + seat) for seat, name in enumerate(names)]
    thinking = []
    while (seat := game.next_seat) is not None:
        view, start = game.view(seat), time.process_time()
        move = bots[seat].choose(view)
        if names[seat] == "standard":
            thinking.append(time.process_time() - start)
        game.play(move)
    winners = [names[standing.seat] for standing in game.standings() if standing.place == 1]
    return Played(not game.view().state.by_round_limit, winners, game.round, thinking)


def main(games: int = 25, against_random: int = 10, first_seed: int = 0) -> None:
    for players in range(2, 6):
        alike = [play(["standard"] * players, first_seed + number) for number in range(games)]
        mixed = [
            play(
                ["standard" if seat == number % players else "random" for seat in range(players)],
                first_seed + number,
            )
            for number in range(against_random)
        ]
        victories, rounds = sum(game.by_victory for game in alike), [game.rounds for game in alike]
        wins = sum(game.by_victory and game.winners == ["standard"] for game in mixed)
        thinking = statistics.mean(one for game in alike for one in game.thinking)
        print(
            f"{players} players: {victories} of {games} end by victory within {ROUNDS} rounds",
            f"(median {statistics.median(rounds)}, longest {max(rounds)});",
            f"sole victor in {wins} of {against_random} against random bots; {thinking * 1000:.2f} ms a move",
            flush=True,
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
