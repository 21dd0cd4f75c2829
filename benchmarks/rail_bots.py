"""How 1882 games end between one standard bot and three random bots, and between standard bots.

Usage: python benchmarks/rail_bots.py [GAMES [GAMES_AGAINST_RANDOM [FIRST_SEED]]]

GAMES is for each player count.
"""

import statistics
import sys

from bot_games import Played, against_itself, against_random, thinking

from roundhouse_proto.rail.v1.pieces_pb2 import ENDING_BANKRUPT


def summary(games: list[Played]) -> str:
    late = sum(game.state.phase == "D" or game.state.bank_broken for game in games)
    bankruptcies = sum(game.state.ending == ENDING_BANKRUPT for game in games)
    return (
        f"{sum(game.finished for game in games)} of {len(games)} end, {bankruptcies} by a bankruptcy;"
        f" {late} reach the diesels or break the bank;"
        f" median {statistics.median(game.moves for game in games):.0f} moves; {thinking(games)}"
    )


def main(games: int = 10, mixed_games: int = 40, first_seed: int = 0) -> None:
    mixed = against_random("1882", 4, mixed_games, first_seed)
    wins = sum(game.sole_winner for game in mixed)
    print(f"Against three random bots: sole winner of {wins}; {summary(mixed)}", flush=True)
    for players in (6, 4, 2, 5, 3):
        print(f"{players} players: {summary(against_itself('1882', players, games, first_seed))}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
