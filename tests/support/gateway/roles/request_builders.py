"""Each function takes the fixtures and the caller, and returns the fields of a request."""

import json
import re
import secrets

from tests.support.accounts.helpers import PASSWORD, fresh
from tests.support.paths import ROOT
from tests.support.waiting import eventually

GRAPH = json.loads((ROOT / "docs" / "graph-example.json").read_text())
HEX_MAP = json.loads((ROOT / "docs" / "hex-map-example.json").read_text())


def nothing(fixtures, me):
    return {}


def given(**fields):
    return lambda fixtures, me: fields


def at(place, **fields):
    """The fixture game, tournament, job or webhook of this name."""
    return lambda fixtures, me: {"id": getattr(fixtures, place), **fields}


def now_at(place, **fields):
    return lambda fixtures, me: {
        "id": (game := getattr(fixtures, place)),
        "version": fixtures.view(game)["version"],
        **fields,
    }


def new_login(fixtures, me):
    return {"username": fresh("Anna"), "password": PASSWORD}


def login(fixtures, me):
    fixtures.do(fixtures.anonymous, "SignUp", **(fields := new_login(fixtures, me)))
    return fields


def username(fixtures, me):
    return {"username": login(fixtures, me)["username"]}


def password_change(fixtures, me):
    if is_player(fixtures, me):
        fixtures.do(me, "SignUp", **new_login(fixtures, me))
    return {"password": PASSWORD, "new_password": PASSWORD[::-1]}


def recovery(fixtures, me):
    fields = new_login(fixtures, me)
    code = fixtures.do(fixtures.anonymous, "SignUp", **fields)["recovery_code"]
    return {"username": fields["username"], "recovery_code": code, "new_password": PASSWORD[::-1]}


def owners_token(fixtures, me):
    return {"id": fixtures.do(fixtures.owner, "CreateToken", name="bot")["id"]}


def somebody(fixtures, me):
    return {"id": fixtures.guest().id}


def as_operator(**fields):
    return lambda fixtures, me: {
        "operator_secret": fixtures.clients.operator_secret,
        "player": fixtures.guest().id,
        **fields,
    }


def as_impostor(**fields):
    return lambda fixtures, me: {"operator_secret": "a guess", "player": fixtures.owner.id, **fields}


def new_game(fixtures, me):
    return {"title": "1882", "seats": [{"player": fixtures.owner.id}, {"open": True}]}


def event_guest(fixtures, me):
    added = fixtures.do(
        fixtures.organiser, "AddEntrants", id=fixtures.tournament, entrants=[{"guest": "Cleo"}]
    )
    return {"id": fixtures.tournament, "entrant": added["entrants"][0]["entrant"]["id"]}


def export(fixtures, me):
    return {
        "file": json.dumps(fixtures.do(fixtures.owner, "ExportGame", id=fixtures.finished_table)).encode()
    }


def feed_with_a_notice(fixtures, me):
    if is_player(fixtures, me):
        fixtures.do(fixtures.guest(), "CreateGame", title="1882", seats=[{"player": me.id}, {"open": True}])
    return {}


def new_webhook(fixtures, me):
    return {"url": fixtures.clients.webhook_url}


def new_address(fixtures, me):
    return {"address": f"{secrets.token_hex(6)}@example.com"}


def mailed_code(fixtures, me):
    if not is_player(fixtures, me):
        return {"code": "12345678"}
    fixtures.do(me, "SetEmail", **(fields := new_address(fixtures, me)))
    text = eventually(lambda: fixtures.clients.mails.get(fields["address"]))
    return {"code": re.search(r"(?<!\S)\d{8}\b", text)[0]}


def is_player(fixtures, me):
    return me.token and me is not vars(fixtures).get("revoked")
