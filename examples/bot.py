"""Play a short game of Civilization against the server's random bot: python bot.py [URL]"""

import random
import sys

from roundhouse.client import Client
from roundhouse_proto.api.v1.games_pb2 import Invitation
from roundhouse_proto.civilization.v1.options_pb2 import Options

url = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000"

with Client(url, name="Example bot") as client:
    seats = [Invitation(player=client.player.id), Invitation(bot="random")]
    game = client.create_game("civilization", seats, Options(round_limit=2))

    for update in client.watch(game):
        for fact in update.facts:
            print(fact.text)
        table = client.game(game)
        if table.version > update.version:
            continue  # Catch up with the log before acting.
        if table.finished:
            break
        listed = client.moves(game)
        if listed.moves:
            choice = random.choice(listed.moves)  # A better bot reads table.state here.
            client.play(game, listed.version, choice.move)

    for standing in table.standings:
        print(f"Place {standing.place}: {table.seats[standing.seat].name}")
