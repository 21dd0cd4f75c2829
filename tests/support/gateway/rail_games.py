"""Bringing a game of any rail title to a known point, over HTTP."""

from tests.support.gateway.visitor import PASS
from tests.support.tournaments.events import accepted


def listed(player, game, kind=None):
    moves = [each["move"] for each in player.read(f"{game}/moves")["moves"]]
    return [move for move in moves if kind is None or kind in move["rail"]]


def to_act(players, game):
    """`players` has one player for each seat."""
    (seat,) = players[0].read(game)["to_act"]
    return players[seat]


def in_stock_round(title, *players, **more):
    """A new game whose players have taken turns to buy the cheapest private."""
    game = players[0].create(*players, title=title, **more)
    for player in set(players) - {players[0]}:
        accepted(player.post(f"{game}/accept"))
    while not listed(mover := to_act(players, game), game, "pass_turn") or listed(mover, game, "bid"):
        accepted(mover.move(game, listed(mover, game)[0]))
    return game


def all_pass(players, game):
    for _ in players:
        accepted(to_act(players, game).move(game, PASS))
