"""Accounts over HTTP, and the lobby's own parts on a real Redis."""

import random
import secrets

from redis import Redis

from roundhouse_eventstore.games.seats import RATED_MOVES
from roundhouse_lobby.service.accounts import Accounts
from roundhouse_lobby.service.players.erasure import Erasure
from roundhouse_lobby.service.players.passwords import Passwords
from roundhouse_lobby.service.players.sign_in import SignIn
from roundhouse_lobby.service.players.usernames import Usernames
from tests.support.waiting import eventually

PASSWORD = "eight wet locomotives"


class AccountServices:
    def __init__(self, store):
        self.store = store
        self.accounts = Accounts(store)
        self.usernames = Usernames(store, self.accounts)
        self.sign_in = SignIn(self.accounts, self.usernames, Passwords(store))
        self.erasure = Erasure(store, self.accounts, self.usernames)


def fresh(stem):
    return f"{stem}-{secrets.token_hex(4)}"


def sign_up(visitor, username=None, password=PASSWORD):
    return visitor.post("/v1/accounts", json={"username": username or fresh("Anna"), "password": password})


def sign_in(visitor, username, password=PASSWORD):
    return visitor.post("/v1/accounts/sign-in", json={"username": username, "password": password})


def given(response):
    assert response.is_success, response.text
    return response.json()


def me(visitor, token):
    return visitor.get("/v1/players/me", headers={"Authorization": f"Bearer {token}"})


def say(visitor, game, text, key=""):
    return visitor.post(f"{game}/chat", json={"text": text}, headers={"Idempotency-Key": key})


def chat_lines(visitor, game, **query):
    return [line["text"] for line in visitor.read(f"{game}/chat", **query)["lines"]]


def storage_url(platform):
    lines = (platform.data / "redis" / "redis.conf").read_text().splitlines()
    settings = dict(line.split(" ", 1) for line in lines)
    return f"redis://:{settings['requirepass']}@{settings['bind']}:{settings['port']}/0"


def everything_stored(platform):
    """Every key and value, in lower case. DUMP would compress them out of sight."""
    with Redis.from_url(storage_url(platform)) as redis:
        readers = {
            b"string": redis.get,
            b"hash": redis.hgetall,
            b"set": redis.smembers,
            b"list": lambda key: redis.lrange(key, 0, -1),
            b"zset": lambda key: redis.zrange(key, 0, -1),
            b"stream": redis.xrange,
            b"none": lambda key: None,
        }
        return repr([(key, readers[redis.type(key)](key)) for key in redis.scan_iter(count=1000)]).lower()


def account(visitor):
    """A visitor who has signed up, with a `username`."""
    player = visitor("Anna")
    made = given(sign_up(player))
    player.username, player.recovery_code = made["name"], made["recovery_code"]
    return player


def holder_of(visitor, token):
    player = visitor()
    player.headers["Authorization"] = f"Bearer {token}"
    return player


def set_ban(platform, visitor, player, verb="ban"):
    secret = {"Operator-Secret": (platform.data / "operator.secret").read_text().strip()}
    return given(visitor.post(f"/v1/operator/{verb}", json={"player": player.id}, headers=secret))


def started(creator, *others, **more):
    game = creator.create(creator, *others, **more)
    for other in others:
        given(other.post(f"{game}/accept"))
    return game


def rated_win(winner, loser, **more):
    """A game of 1882 that the loser resigns, once both have made enough moves for it to count."""
    game = started(winner, loser, rated=True, **more)
    made, chance = dict.fromkeys((winner, loser), 0), random.Random(1)
    while min(made.values()) < RATED_MOVES:
        mover = (winner, loser)[winner.read(game)["to_act"][0]]
        mover.play(game, chance, 1)
        made[mover] += 1
    given(loser.post(f"{game}/resign"))
    eventually(lambda: game in rated_games(winner, winner))
    return game


def rated_games(reader, player):
    return [f"/v1/games/{each['game']}" for each in reader.read(f"/v1/ratings/1882/{player.id}")["games"]]


def ranks(reader):
    return {line["player"]: line["rank"] for line in reader.read("/v1/ratings/1882", limit=500)["players"]}
