"""Seeded games between random bots."""

import roundhouse
from roundhouse.selfplay import ROUND_LIMIT


def positions(seed, title="1882", players=None, **options):
    """A random game, before each move and at its end."""
    game = roundhouse.new_game(title, players or 2 + seed % 5, seed=seed, **options)
    bot = roundhouse.bot("random", seed=seed)
    while True:
        view = game.view(game.next_seat)
        yield game, view
        if game.finished:
            return
        assert game.round <= ROUND_LIMIT
        game.play(bot.choose(view))
