"""Every public call, by every role, over every transport."""

import secrets

import pytest

from roundhouse_gateway.api.calls import GAME_PATH
from tests.support.gateway.roles.cast import ROLES, Cast
from tests.support.gateway.roles.table import OK, ROWS
from tests.support.gateway.transports import CALLS

SLOW = {"SignUp", "SignIn", "ChangePassword", "RecoverAccount"}
"""They hash a password or two for each role."""


def call_of(case):
    return case.partition(",")[0]


@pytest.fixture(scope="module")
def usual_cast(stage):
    return Cast(stage)


def test_every_public_call_has_a_row_in_which_somebody_succeeds():
    assert {call_of(case) for case, row in ROWS.items() if OK in row.outcomes} == set(CALLS)


@pytest.mark.parametrize(
    "case", [pytest.param(case, marks=[pytest.mark.long] * (case in SLOW)) for case in ROWS]
)
def test_each_role_gets_its_due_on_every_transport(stage, usual_cast, case):
    name, row = call_of(case), ROWS[case]
    cast = Cast(stage) if row.once else usual_cast
    outcomes, codes = {}, {}

    for role in ROLES:
        for transport in stage.transports.of(name):
            me = getattr(cast, role)
            answer = transport(me.token, name, row.request(cast, me))
            outcomes.setdefault(role, set()).add(OK if answer.status < 300 else answer.status)
            codes.setdefault(role, set()).add(answer.code)
            if row.once and answer.status < 300:
                cast = Cast(stage)

    assert outcomes == {role: {due} for role, due in zip(ROLES, row.outcomes, strict=True)}, codes
    assert all(len(seen) == 1 for seen in codes.values()), codes


@pytest.fixture(scope="module")
def hidden_tables(usual_cast):
    return usual_cast.new_table(private=True), usual_cast.new_table(shared_seed=secrets.token_bytes(32))


@pytest.mark.parametrize(
    "name", [name for name, call in CALLS.items() if call.http.path.startswith(GAME_PATH)]
)
def test_to_outsiders_a_private_or_embargoed_table_is_as_one_that_never_was(
    stage, usual_cast, hidden_tables, name
):
    for me in usual_cast.stranger, usual_cast.revoked, usual_cast.spectator:
        fields = ROWS[name].request(usual_cast, me)
        for transport in stage.transports.of(name):
            unknown = transport(me.token, name, fields | {"id": "none"})

            assert unknown.status in (401, 404)
            assert [transport(me.token, name, fields | {"id": game}) for game in hidden_tables] == [
                unknown
            ] * 2


def test_players_and_the_organiser_see_a_private_or_embargoed_table(usual_cast, hidden_tables):
    for me in usual_cast.owner, usual_cast.other_seat, usual_cast.organiser:
        assert tuple(usual_cast.do(me, "GetGame", id=game)["id"] for game in hidden_tables) == hidden_tables
