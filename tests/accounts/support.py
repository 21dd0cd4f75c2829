"""Accounts over HTTP, and the lobby's own parts on a real Redis."""

import secrets

from redis import Redis

from roundhouse_lobby.accounts import Accounts
from roundhouse_lobby.players.erasure import Erasure
from roundhouse_lobby.players.passwords import Passwords
from roundhouse_lobby.players.sign_in import SignIn
from roundhouse_lobby.players.usernames import Usernames

PASSWORD = "eight wet locomotives"


class Desk:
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


def heard(visitor, game, **query):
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
