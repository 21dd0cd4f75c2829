"""What each role gets from the calls on a tournament and on one of its tables."""

from contextlib import ExitStack, closing

import pytest

from tests.gateway.test_programmed_moves import PASSING
from tests.gateway.visitor import PASS, Visitor
from tests.tournaments.events import Event, accepted

ROLES = ("stranger", "revoked", "spectator", "other seat", "owner", "organiser")
"""A stranger has no token. The owner holds the seat that is to act; the revoked token was theirs."""

GAME_CALLS = {
    "GET ": (200, 401, 200, 200, 200, 200),
    "GET /events": (200, 401, 200, 200, 200, 200),
    "GET /chat": (200, 401, 200, 200, 200, 200),
    "GET /export": (409, 401, 409, 409, 409, 409),
    "GET /options": (409, 401, 409, 409, 409, 409),
    "POST /fork": (401, 401, 409, 409, 409, 409),
    "GET /what-if": (409, 401, 409, 409, 409, 409),
    "GET /scores": (200, 401, 200, 200, 200, 200),
    "GET /runs": (200, 401, 200, 200, 200, 200),
    "GET /position": (409, 401, 409, 409, 409, 409),
    "POST /trace": (409, 401, 409, 409, 409, 409),
    "GET /moves": (401, 401, 200, 200, 200, 200),
    "GET /programme": (401, 401, 403, 200, 200, 403),
    "POST /chat": (401, 401, 403, 201, 201, 403),
    "POST /accept": (401, 401, 403, 200, 200, 403),
    "POST /join": (401, 401, 409, 200, 200, 409),
    "POST /leave": (401, 401, 403, 409, 409, 403),
    "POST /cancel": (401, 401, 403, 403, 403, 403),
    "POST /programme": (401, 401, 403, 403, 422, 403),
    "POST /programme/clear": (401, 401, 403, 403, 200, 403),
    "POST /undo": (401, 401, 403, 422, 422, 403),
    "POST /undo/answer": (401, 401, 403, 409, 409, 403),
    "POST /moves": (401, 401, 403, 403, 200, 403),
    "POST /resign": (401, 401, 403, 200, 200, 403),
}
TOURNAMENT_CALLS = {
    "GET ": (200, 401, 200, 200, 200, 200),
    "GET /entrants": (200, 401, 200, 200, 200, 200),
    "GET /rounds/1": (200, 401, 200, 200, 200, 200),
    "GET /standings": (200, 401, 200, 200, 200, 200),
    "GET /standings.csv": (200, 401, 200, 200, 200, 200),
    "GET /commands": (401, 401, 403, 200, 200, 200),
    "POST /enter": (401, 401, 409, 200, 200, 409),
    "POST /check-in": (401, 401, 403, 200, 200, 403),
    "POST /entrants": (401, 401, 403, 403, 403, 409),
    "POST /commands": (401, 401, 403, 403, 403, 200),
    "POST /withdraw": (401, 401, 403, 200, 200, 403),
}
DISRUPTIVE = {"POST /resign", "POST /withdraw", "POST /moves", "POST /commands"}
"""These change what the other calls would find, so each gets a tournament of its own."""


class Hall:
    """A started tournament, its first table, and a visitor in each role."""

    def __init__(self, url, stack, players=3, **regulations):
        names = (None, None, "Dora", "Olga")
        stranger, revoked, spectator, organiser = (
            stack.enter_context(closing(Visitor(url, name))) for name in names
        )
        event = Event(organiser, table_size=3, **regulations).with_players(players).start()
        for player in event.players.values():
            stack.callback(player.close)
        self.tournament, self.game = event.path, f"/v1/games/{event.tables()[0]['game']}"
        admitted = [player for player in event.players.values() if player.get(self.game).is_success]
        other, _, owner = sorted(admitted, key=lambda player: bool(self._moves(player)))
        self.seat = self._moves(owner)[0]["move"]["seat"]
        token = accepted(owner.post("/v1/tokens", json={"name": "lost"}))
        accepted(owner.post(f"/v1/tokens/{token['id']}/revoke"))
        revoked.headers["Authorization"] = f"Bearer {token['token']}"
        self.roles = dict(zip(ROLES, (stranger, revoked, spectator, other, owner, organiser), strict=True))

    def _moves(self, player):
        return player.read(f"{self.game}/moves")["moves"]

    def statuses(self, path, call, roles=ROLES):
        verb, tail = call.split(" ")
        body = self._body(tail) if verb == "POST" else None
        return tuple(self.roles[role].request(verb, path + tail, json=body).status_code for role in roles)

    def _body(self, tail):
        version = self.roles["owner"].read(self.game)["version"]
        return {
            "/chat": {"text": "Hello"},
            "/programme": {"version": version, "seat": self.seat, "orders": PASSING},
            "/programme/clear": {"seat": self.seat},
            "/undo": {"version": version},
            "/undo/answer": {"request": version, "agree": True},
            "/moves": {"version": version, "move": {"seat": self.seat, **PASS}},
            "/entrants": {"entrants": [{"bot": "random"}]},
            "/commands": {"pause": {}},
        }.get(tail, {})


@pytest.fixture(scope="module")
def new_hall(platform):
    with ExitStack() as stack:
        yield lambda **regulations: Hall(platform.url, stack, **regulations)


@pytest.fixture(scope="module")
def hall(new_hall):
    return new_hall()


@pytest.mark.parametrize("call", GAME_CALLS)
def test_each_role_gets_its_due_at_a_table(hall, new_hall, call):
    hall = new_hall() if call in DISRUPTIVE else hall

    assert hall.statuses(hall.game, call) == GAME_CALLS[call]


@pytest.mark.parametrize("call", TOURNAMENT_CALLS)
def test_each_role_gets_its_due_in_a_tournament(hall, new_hall, call):
    hall = new_hall() if call in DISRUPTIVE else hall

    assert hall.statuses(hall.tournament, call) == TOURNAMENT_CALLS[call]


def test_no_call_shows_an_outsider_that_a_table_under_embargo_exists(new_hall):
    hall = new_hall(players=6, same_set_up=True)  # A lone table has nobody to keep its draws from.
    assert hall.statuses(hall.game, "GET ") == (404, 401, 404, 200, 200, 200)

    seen = {call: hall.statuses(hall.game, call, ROLES[:3]) for call in GAME_CALLS}

    assert seen == {call: (401 if row[0] == 401 else 404, 401, 404) for call, row in GAME_CALLS.items()}
