"""Every public call, by every role, over every transport."""

import secrets

import pytest

from roundhouse_gateway.api.calls import GAME_PATH
from tests.support.gateway.roles.fixtures import ROLES, RoleFixtures
from tests.support.gateway.roles.table import OK, ROWS
from tests.support.gateway.transports import CALLS

SLOW = {"SignUp", "SignIn", "ChangePassword", "RecoverAccount"}
"""They hash a password or two for each role."""


def call_of(case):
    return case.partition(",")[0]


@pytest.fixture(scope="module")
def shared_fixtures(clients):
    return RoleFixtures(clients)


def test_every_public_call_has_a_row_in_which_somebody_succeeds():
    assert {call_of(case) for case, row in ROWS.items() if OK in row.outcomes} == set(CALLS)


@pytest.mark.parametrize(
    "case", [pytest.param(case, marks=[pytest.mark.long] * (case in SLOW)) for case in ROWS]
)
def test_each_role_gets_its_due_on_every_transport(clients, shared_fixtures, case):
    name, row = call_of(case), ROWS[case]
    fixtures = RoleFixtures(clients) if row.once else shared_fixtures
    outcomes, codes = {}, {}

    for role in ROLES:
        for transport in clients.transports.of(name):
            me = getattr(fixtures, role)
            answer = transport(me.token, name, row.request(fixtures, me))
            outcomes.setdefault(role, set()).add(OK if answer.status < 300 else answer.status)
            codes.setdefault(role, set()).add(answer.code)
            if row.once and answer.status < 300:
                fixtures = RoleFixtures(clients)

    assert outcomes == {role: {due} for role, due in zip(ROLES, row.outcomes, strict=True)}, codes
    assert all(len(seen) == 1 for seen in codes.values()), codes


@pytest.fixture(scope="module")
def hidden_tables(shared_fixtures):
    return shared_fixtures.new_table(private=True), shared_fixtures.new_table(
        shared_seed=secrets.token_bytes(32)
    )


@pytest.mark.parametrize(
    "name", [name for name, call in CALLS.items() if call.http.path.startswith(GAME_PATH)]
)
def test_to_outsiders_a_private_or_embargoed_table_is_as_one_that_never_was(
    clients, shared_fixtures, hidden_tables, name
):
    for me in shared_fixtures.anonymous, shared_fixtures.revoked, shared_fixtures.spectator:
        fields = ROWS[name].request(shared_fixtures, me)
        for transport in clients.transports.of(name):
            unknown = transport(me.token, name, fields | {"id": "none"})

            assert unknown.status in (401, 404)
            assert [transport(me.token, name, fields | {"id": game}) for game in hidden_tables] == [
                unknown
            ] * 2


def test_players_and_the_organiser_see_a_private_or_embargoed_table(shared_fixtures, hidden_tables):
    for me in shared_fixtures.owner, shared_fixtures.other_seat, shared_fixtures.organiser:
        assert (
            tuple(shared_fixtures.do(me, "GetGame", id=game)["id"] for game in hidden_tables) == hidden_tables
        )
