"""How each rail title's games end between one standard bot and three random bots, and between standard bots.

Usage: python benchmarks/rail_bots.py [GAMES [GAMES_AGAINST_RANDOM [FIRST_SEED]]]

GAMES is for each title and player count.
"""

import statistics
import sys

from bot_games import Played, against_itself, against_random, thinking

from roundhouse_proto.rail.v1.pieces_pb2 import ENDING_BANKRUPT
from roundhouse_rail.registry import rail_title, rail_titles


def summary(games: list[Played]) -> str:
    last_train = rail_title(games[0].state.title).last_train.id
    late = sum(game.state.phase == last_train or game.state.bank_broken for game in games)
    bankruptcies = sum(game.state.ending == ENDING_BANKRUPT for game in games)
    return (
        f"{sum(game.finished for game in games)} of {len(games)} end, {bankruptcies} by a bankruptcy;"
        f" {late} reach the last train or break the bank;"
        f" median {statistics.median(game.moves for game in games):.0f} moves; {thinking(games)}"
    )


def main(games: int = 4, mixed_games: int = 20, first_seed: int = 0) -> None:
    for title, spec in rail_titles().items():
        mixed = against_random(title, 4, mixed_games, first_seed)
        wins = sum(game.sole_winner for game in mixed)
        print(f"{title} against three random bots: sole winner of {wins}; {summary(mixed)}", flush=True)
        for players in spec.players:
            played = against_itself(title, players, games, first_seed)
            print(f"{title}, {players} players: {summary(played)}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
