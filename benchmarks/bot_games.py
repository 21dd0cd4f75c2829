"""Seeded games of the standard bot, for the benchmarks of each title."""

import statistics
import time
from collections.abc import Iterable
from typing import Any, NamedTuple

import roundhouse
from roundhouse.selfplay import ROUND_LIMIT


class Played(NamedTuple):
    state: Any
    """The view at the end."""
    finished: bool
    sole_winner: bool
    """Whether a standard bot won alone."""
    rounds: int
    moves: int
    thinking: list[float]
    """The standard bot's CPU time for each of its moves."""


def play(title: str, names: list[str], seed: int, **options: Any) -> Played:
    game = roundhouse.new_game(title, len(names), seed=seed, **options)
    bots = [roundhouse.bot(name, seed=seed * len(names) + seat) for seat, name in enumerate(names)]
    thinking, moves = [], 0
    while (seat := game.next_seat) is not None and game.round <= ROUND_LIMIT:
        view, start = game.view(seat), time.process_time()
        move = bots[seat].choose(view)
        if names[seat] == "standard":
            thinking.append(time.process_time() - start)
        game.play(move)
        moves += 1
    winners = [names[standing.seat] for standing in game.standings() if standing.place == 1]
    return Played(game.view().state, game.finished, winners == ["standard"], game.round, moves, thinking)


def against_itself(title: str, players: int, games: int, first_seed: int, **options: Any) -> list[Played]:
    return [play(title, ["standard"] * players, first_seed + number, **options) for number in range(games)]


def against_random(title: str, players: int, games: int, first_seed: int, **options: Any) -> list[Played]:
    """The standard bot moves on one seat from game to game."""
    tables = (
        ["standard" if seat == number % players else "random" for seat in range(players)]
        for number in range(games)
    )
    return [play(title, names, first_seed + number, **options) for number, names in enumerate(tables)]


def thinking(games: Iterable[Played]) -> str:
    return f"{statistics.mean(one for game in games for one in game.thinking) * 1000:.2f} ms a move"
