"""How Civilization games end between standard bots, and between one standard bot and random bots.

Usage: python benchmarks/civilization_bots.py [GAMES [GAMES_AGAINST_RANDOM [FIRST_SEED]]]

Both numbers of games are for each player count.
"""

import statistics
import sys

from bot_games import against_itself, against_random, thinking

ROUNDS = 60


def main(games: int = 25, mixed_games: int = 10, first_seed: int = 0) -> None:
    for players in range(2, 6):
        alike = against_itself("civilization", players, games, first_seed, round_limit=ROUNDS)
        mixed = against_random("civilization", players, mixed_games, first_seed, round_limit=ROUNDS)
        victories = sum(not game.state.by_round_limit for game in alike)
        rounds = [game.rounds for game in alike]
        wins = sum(game.sole_winner and not game.state.by_round_limit for game in mixed)
        print(
            f"{players} players: {victories} of {games} end by victory within {ROUNDS} rounds",
            f"(median {statistics.median(rounds)}, longest {max(rounds)});",
            f"sole victor in {wins} of {mixed_games} against random bots; {thinking(alike)}",
            flush=True,
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
