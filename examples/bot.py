"""A bot that accepts every invitation, and plays any number of games at once: python bot.py [URL]"""

import random
import sys

from roundhouse.client import Client, Refused
from roundhouse_proto.api.v1.feed_pb2 import NOTICE_KIND_INVITED


def take_turn(client: Client, game: str) -> None:
    while (listed := client.moves(game)).moves:
        choice = random.choice(listed.moves)  # A better bot reads client.game(game).state here.
        try:
            client.play(game, listed.version, choice.move)
        except Refused as refusal:
            if refusal.status != 409:  # A 409 means that the game went on meanwhile: look again.
                raise


# It is a new guest each time, unless ROUNDHOUSE_TOKEN is set.
with Client(sys.argv[1] if sys.argv[1:] else "http://127.0.0.1:8000", name="Example bot") as client:
    print("Invite player", client.player.id, flush=True)
    for notice in client.watch_feed():
        print(notice.game, notice.text, flush=True)
        try:
            if notice.kind == NOTICE_KIND_INVITED:
                client.accept(notice.game)
            take_turn(client, notice.game)
        except Refused as refusal:  # Such as a game that was called off. The others go on.
            print(notice.game, refusal, flush=True)
