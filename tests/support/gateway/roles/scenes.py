"""Requests that need more than a line. Each takes the cast and the caller, and gives the request's fields."""

import json
import re
import secrets

from tests.support.accounts.helpers import PASSWORD, fresh
from tests.support.paths import ROOT
from tests.support.waiting import eventually

GRAPH = json.loads((ROOT / "docs" / "graph-example.json").read_text())


def nothing(cast, me):
    return {}


def given(**fields):
    return lambda cast, me: fields


def at(place, **fields):
    """The cast's game, tournament, job or webhook of this name."""
    return lambda cast, me: {"id": getattr(cast, place), **fields}


def now_at(place, **fields):
    return lambda cast, me: {
        "id": (game := getattr(cast, place)),
        "version": cast.view(game)["version"],
        **fields,
    }


def new_login(cast, me):
    return {"username": fresh("Anna"), "password": PASSWORD}


def login(cast, me):
    cast.do(cast.stranger, "SignUp", **(fields := new_login(cast, me)))
    return fields


def username(cast, me):
    return {"username": login(cast, me)["username"]}


def password_change(cast, me):
    if is_player(cast, me):
        cast.do(me, "SignUp", **new_login(cast, me))
    return {"password": PASSWORD, "new_password": PASSWORD[::-1]}


def recovery(cast, me):
    fields = new_login(cast, me)
    code = cast.do(cast.stranger, "SignUp", **fields)["recovery_code"]
    return {"username": fields["username"], "recovery_code": code, "new_password": PASSWORD[::-1]}


def owners_token(cast, me):
    return {"id": cast.do(cast.owner, "CreateToken", name="bot")["id"]}


def somebody(cast, me):
    return {"id": cast.guest().id}


def as_operator(**fields):
    return lambda cast, me: {
        "operator_secret": cast.stage.operator_secret,
        "player": cast.guest().id,
        **fields,
    }


def as_impostor(**fields):
    return lambda cast, me: {"operator_secret": "a guess", "player": cast.owner.id, **fields}


def new_game(cast, me):
    return {"title": "1882", "seats": [{"player": cast.owner.id}, {"open": True}]}


def event_guest(cast, me):
    added = cast.do(cast.organiser, "AddEntrants", id=cast.tournament, entrants=[{"guest": "Cleo"}])
    return {"id": cast.tournament, "entrant": added["entrants"][0]["entrant"]["id"]}


def export(cast, me):
    return {"file": json.dumps(cast.do(cast.owner, "ExportGame", id=cast.finished_table)).encode()}


def feed_with_a_notice(cast, me):
    if is_player(cast, me):
        cast.do(cast.guest(), "CreateGame", title="1882", seats=[{"player": me.id}, {"open": True}])
    return {}


def new_webhook(cast, me):
    return {"url": cast.stage.webhook_url}


def new_address(cast, me):
    return {"address": f"{secrets.token_hex(6)}@example.com"}


def mailed_code(cast, me):
    if not is_player(cast, me):
        return {"code": "12345678"}
    cast.do(me, "SetEmail", **(fields := new_address(cast, me)))
    text = eventually(lambda: cast.stage.mails.get(fields["address"]))
    return {"code": re.search(r"(?<!\S)\d{8}\b", text)[0]}


def is_player(cast, me):
    return me.token and me is not vars(cast).get("revoked")
