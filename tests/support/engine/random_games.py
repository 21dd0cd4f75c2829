"""Seeded games between random bots."""

import roundhouse
from roundhouse.selfplay import ROUND_LIMIT


def positions(seed):
    """A random game, before each move and at its end."""
    game = roundhouse.new_game("1882", 2 + seed % 5, seed=seed)
    bot = roundhouse.bot("random", seed=seed)
    while True:
        view = game.view(game.next_seat)
        yield game, view
        if game.finished:
            return
        assert game.round <= ROUND_LIMIT
        game.play(bot.choose(view))
