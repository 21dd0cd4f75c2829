"""Plays the caller's seats of a game on a server with a bot in this process. It blocks between polls."""

import time

from roundhouse.bots import Bot
from roundhouse.client.games import Games
from roundhouse.view import Move, View
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.api.v1.games_pb2 import STATUS_ACTIVE, STATUS_CANCELLED, STATUS_WAITING, Game

MIN_POLL_SECONDS, MAX_POLL_SECONDS = 0.02, 2.0


async def play_seats(api: Games, id: str, bot: Bot) -> Game:
    game, player = await api.game(id), await api.player()
    if not _seats(game, player.id):
        raise Refusal("bot_has_no_seat", "{player} has no seat in that game.", player=player.name)
    if game.status == STATUS_WAITING or game.tournament:
        await api.accept(id)
    delay = MIN_POLL_SECONDS
    while (seats := _seats(game, player.id)) and not game.finished and game.status != STATUS_CANCELLED:
        move = await _next_move(api, game, seats, bot) if game.status == STATUS_ACTIVE else None
        if move is None or not await _try_move(api, game, move):
            time.sleep(delay)
        version, game = game.version, await api.game(id)
        delay = min(2 * delay, MAX_POLL_SECONDS) if game.version == version else MIN_POLL_SECONDS
    return game


def _seats(game: Game, player: str) -> list[int]:
    return [number for number, seat in enumerate(game.seats) if seat.player == player]


async def _next_move(api: Games, game: Game, seats: list[int], bot: Bot) -> Move | None:
    for seat in () if game.tournament else seats:
        if move := bot.consent(View.from_api(seat, game.state, ())):
            return move
    for seat in seats:
        if seat in game.to_act and (listed := await api.moves(game.id)).version == game.version:
            view = View.from_api(seat, game.state, listed.moves)
            return bot.choose(view) if view.moves else None
    return None


async def _try_move(api: Games, game: Game, move: Move) -> bool:
    """Returns False if the game moved on, or was paused, while the bot was choosing."""
    try:
        await api.play(game.id, game.version, move.message, move.seat)
    except Refusal:
        if (await api.game(game.id)).version != game.version:
            return False
        raise
    return True
