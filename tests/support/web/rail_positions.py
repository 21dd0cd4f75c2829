"""Positions of rail titles, found in seeded games that are played in process and then imported."""

from functools import cache

import roundhouse
from tests.support.waiting import eventually

NAMES = ["Anna", "Ben", "Cleo"]


@cache
def _history(title, seed):
    """A game between random bots: at each point the listed moves, and the one that was made."""
    game, bot, points = _new_game(title, seed), roundhouse.bot("random", seed=seed), []
    while not game.finished and len(points) < 700:
        view = game.view(game.next_seat)
        points.append((view.moves, bot.choose(view)))
        game.play(points[-1][1])
    return points


def _new_game(title, seed):
    options = {"rebellion": "open"} if title == "1882" else {}
    return roundhouse.new_game(title, players=NAMES, seed=seed, **options)


def first_with(wanted, title="1882"):
    """A game at the first point where a wanted move is listed."""
    for seed in range(3, 40):
        game = _new_game(title, seed)
        points = _history(title, seed)
        at = next((at for at, (moves, _) in enumerate(points) if any(map(wanted, moves))), None)
        if at is not None:
            for _, made in points[:at]:
                game.play(made)
            return game
    raise LookupError("No seeded game lists such a move.")


def played_until(reached, players=NAMES, title="1882", seed=1, **options):
    """A game between standard bots."""
    game, bot = (
        roundhouse.new_game(title, players=players, seed=seed, **options),
        roundhouse.bot("standard", seed=1),
    )
    while not reached(view := game.view(game.next_seat)):
        game.play(bot.choose(view))
    return game


def steered_until(title, wanted, preferred=lambda move: False):
    """A game of standard bots, who make any preferred move, up to where a wanted one is listed."""
    for seed in range(1, 20):
        game, bot = _new_game(title, seed), roundhouse.bot("standard", seed=seed)
        while not game.finished:
            view = game.view(game.next_seat)
            if any(map(wanted, view.moves)):
                return game
            game.play(next(filter(preferred, view.moves), None) or bot.choose(view))
    raise LookupError("No seeded game lists such a move.")


def imported(player, game):
    """Imports a game, and returns its path once it has settled. The player holds every seat."""
    made = player.post("/v1/games/import?private=false", content=game.export()).raise_for_status().json()
    path = f"/v1/games/{made['id']}"
    eventually(lambda: player.read(path)["status"] != "settling")
    return path
