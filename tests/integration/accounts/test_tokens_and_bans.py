import subprocess
import sys
from contextlib import suppress

import httpx
import psutil
import pytest

from roundhouse.local.ports import HOST, reserved_port
from roundhouse_lobby.rules import tokens
from tests.support.accounts.helpers import given, me, sign_in, sign_up
from tests.support.gateway.visitor import Visitor, messages, refusal
from tests.support.platform import roundhouse
from tests.support.waiting import eventually


@pytest.fixture(scope="module")
def elsewhere(platform):
    """A stranger at a second gateway of the same platform."""
    settings = psutil.Process(platform.pids["gateway"]).environ()

    def is_up():
        with suppress(httpx.TransportError):
            return stranger.get("/readyz").is_success

    with reserved_port() as port, Visitor(f"http://{HOST}:{port}") as stranger:
        settings |= {"ROUNDHOUSE_LISTEN": f"{HOST}:{port}", "ROUNDHOUSE_GRPC_LISTEN": ""}
        with subprocess.Popen([sys.executable, "-m", "roundhouse_gateway"], env=settings) as gateway:
            try:
                eventually(is_up)
                yield stranger
            finally:
                gateway.kill()


def test_a_personal_token_is_listed_without_its_secret_and_dies_on_every_gateway_when_revoked(
    visitor, elsewhere
):
    anna = visitor("Anna")
    made = given(anna.post("/v1/tokens", json={"name": "my bot"}))
    assert given(me(elsewhere, made["token"]))["id"] == anna.id
    listing = anna.get("/v1/tokens")
    assert [(each["name"], each["personal"]) for each in listing.json()["tokens"]] == [
        ("guest", False),
        ("my bot", True),
    ]
    assert made["token"].rpartition(".")[2] not in listing.text
    assert refusal(visitor("Ben").post(f"/v1/tokens/{made['id']}/revoke")) == (404, "unknown_token")

    given(anna.post(f"/v1/tokens/{made['id']}/revoke"))

    assert refusal(me(elsewhere, made["token"])) == (401, "bad_token")
    assert refusal(anna.post(f"/v1/tokens/{anna.token.split('.')[1]}/revoke")) == (409, "last_token")


def test_a_player_has_only_so_many_personal_tokens(visitor):
    anna = visitor("Anna")
    for _ in range(tokens.MAX_PERSONAL_TOKENS):
        given(anna.post("/v1/tokens", json={"name": "bot"}))

    assert refusal(anna.post("/v1/tokens", json={"name": "bot"})) == (422, "too_many_tokens")


def test_an_open_stream_tells_a_revoked_token_nothing_more(visitor):
    anna, ben = visitor("Anna"), visitor("Ben")
    game = anna.create(anna, ben)
    made = given(anna.post("/v1/tokens", json={"name": "watcher"}))

    with anna.listen(game, headers={"Authorization": f"Bearer {made['token']}"}) as response:
        stream = messages(response)
        assert next(stream)[0] == 1
        given(anna.post(f"/v1/tokens/{made['id']}/revoke"))
        given(ben.post(f"{game}/accept"))

        assert list(stream) == []


def test_a_ban_holds_at_once_on_every_gateway_until_it_is_lifted(platform, visitor, elsewhere):
    anna = visitor("Anna")
    username = given(sign_up(anna))["name"]
    assert me(elsewhere, anna.token).is_success

    banned = roundhouse("ban", username, "--reason", "Rude {words}", "--data", platform.data)

    assert banned.stdout == f"{username} ({anna.id}) is banned.\n", banned.stderr
    assert refusal(response := me(elsewhere, anna.token)) == (403, "banned")
    assert "Rude {words}" in response.json()["detail"]
    assert refusal(sign_in(elsewhere, username)) == (403, "banned")
    assert roundhouse("ban", anna.id, "--lift", "--data", platform.data).returncode == 0
    assert me(elsewhere, anna.token).is_success


def test_the_ban_command_reads_the_secret_as_the_platform_does(platform, visitor):
    anna, file = visitor("Anna"), platform.data / "operator.secret"
    command = "ban", anna.id, "--server", platform.url

    banned = roundhouse(*command, ROUNDHOUSE_OPERATOR_SECRET_FILE=str(file))
    lifted = roundhouse(*command, "--lift", ROUNDHOUSE_OPERATOR_SECRET=f'"{file.read_text().strip()}"')

    assert banned.stdout == f"Anna ({anna.id}) is banned.\n", banned.stderr
    assert lifted.stdout == f"Anna ({anna.id}) is no longer banned.\n", lifted.stderr


def test_a_blank_secret_does_not_send_the_folders_own_to_another_server(platform, visitor):
    anna = visitor("Anna")

    refused = roundhouse(
        "ban", anna.id, "--server", platform.url, "--data", platform.data, ROUNDHOUSE_OPERATOR_SECRET=" "
    )

    assert "--server needs that server's secret" in refused.stderr
    assert me(anna, anna.token).is_success


@pytest.mark.parametrize("secret", ["", "not-the-secret-at-all"])
def test_only_the_operator_may_ban(visitor, secret):
    anna, ben = visitor("Anna"), visitor("Ben")

    response = ben.post("/v1/operator/ban", json={"player": anna.id}, headers={"Operator-Secret": secret})

    assert refusal(response) == (403, "not_operator")
    assert me(anna, anna.token).is_success
