"""A bot in this process that plays a game on a server, as the player whose token the client holds."""

import time
from typing import TYPE_CHECKING

from roundhouse.bots.base import Bot
from roundhouse.view import Move, View
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.api.v1.games_pb2 import STATUS_ACTIVE, STATUS_CANCELLED, STATUS_WAITING, Game

if TYPE_CHECKING:
    from roundhouse.client import Client

_SHORTEST_WAIT, _LONGEST_WAIT = 0.02, 2.0


def play_seats(client: "Client", id: str, bot: Bot) -> Game:
    game = client.game(id)
    if not _seats(client, game):
        raise Refusal("bot_has_no_seat", "{player} has no seat in that game.", player=client.player.name)
    if game.status == STATUS_WAITING or game.tournament:
        client.accept(id)
    wait = _SHORTEST_WAIT
    while (seats := _seats(client, game)) and not game.finished and game.status != STATUS_CANCELLED:
        move = _next_move(client, game, seats, bot) if game.status == STATUS_ACTIVE else None
        if move is None or not _made(client, game, move):
            time.sleep(wait)
        version, game = game.version, client.game(id)
        wait = min(2 * wait, _LONGEST_WAIT) if game.version == version else _SHORTEST_WAIT
    return game


def _seats(client: "Client", game: Game) -> list[int]:
    return [number for number, seat in enumerate(game.seats) if seat.player == client.player.id]


def _next_move(client: "Client", game: Game, seats: list[int], bot: Bot) -> Move | None:
    for seat in () if game.tournament else seats:
        if move := bot.consent(View.from_api(seat, game.state, ())):
            return move
    for seat in seats:
        if seat in game.to_act and (listed := client.moves(game.id)).version == game.version:
            view = View.from_api(seat, game.state, listed.moves)
            return bot.choose(view) if view.moves else None
    return None


def _made(client: "Client", game: Game, move: Move) -> bool:
    """False if the game went on, or was paused, while the bot thought."""
    try:
        client.play(game.id, game.version, move.message, move.seat)
    except Refusal:
        if client.game(game.id).version != game.version:
            return False
        raise
    return True
