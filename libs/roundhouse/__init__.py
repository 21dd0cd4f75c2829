"""Roundhouse as a library: whole games in this process, under the same rules as the services.

`roundhouse.client` talks to a running platform instead.
"""

from roundhouse.analysis import best_run, best_run_on_graph, best_run_on_hexes, graph_from_hexes, what_if
from roundhouse.bots import Bot, bot
from roundhouse.engine import Game, import_game, new_game
from roundhouse.view import Move, View
from roundhouse_kernel.messages import Refusal

__all__ = [
    "Bot",
    "Game",
    "Move",
    "Refusal",
    "View",
    "best_run",
    "best_run_on_graph",
    "best_run_on_hexes",
    "bot",
    "graph_from_hexes",
    "import_game",
    "new_game",
    "what_if",
]
