"""Bots playing whole games in this process."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from roundhouse.bots import bot
from roundhouse.engine import new_game

ROUND_LIMIT = 100


class Outcome(NamedTuple):
    finished: bool
    """By the game's own rules, and not by the round limit."""
    moves: int
    bots: list[str]
    places: list[int]
    scores: list[int]
    rounds: int


def play_games(title: str, bots: Sequence[str], games: int, seed: int) -> Iterator[Outcome]:
    """The bots move one seat to the left from game to game."""
    seeds = Random(f"{seed}")
    for number in range(games):
        seated = [bots[(seat - number) % len(bots)] for seat in range(len(bots))]
        yield _play(title, seated, seeds)


def _play(title: str, names: list[str], seeds: Random) -> Outcome:
    game = new_game(title, len(names), seed=seeds.getrandbits(64))
    bots = [bot(name, seed=seeds.getrandbits(64)) for name in names]
    moves = 0
    while (seat := game.next_seat) is not None and game.round <= ROUND_LIMIT:
        game.play(bots[seat].choose(game.view(seat)))
        moves += 1
    by_seat = sorted(game.standings(), key=lambda standing: standing.seat)
    return Outcome(
        game.finished, moves, names, [s.place for s in by_seat], [s.score for s in by_seat], game.round
    )
