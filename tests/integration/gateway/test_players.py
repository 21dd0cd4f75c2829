import pytest

from tests.support.gateway.visitor import refusal


@pytest.mark.parametrize("name", ["Zoë 张伟 👩‍🚀", "<b>{player}</b> %s", "x" * 64])
def test_a_guest_keeps_any_name_on_one_line(visitor, name):
    guest = visitor(name)

    assert guest.read("/v1/players/me") == {"id": guest.id, "name": name}
    assert [seat["name"] for seat in guest.read(guest.create(guest, guest))["seats"]] == [name, name]


@pytest.mark.parametrize("name", ["", "   ", "\u200b", "x" * 65, "An\nna", "An\x00na", "\u202eAnna"])
def test_a_name_that_is_blank_too_long_or_has_controls_is_refused(anonymous, name):
    assert refusal(anonymous.post("/v1/players", json={"name": name}))[0] == 422


def test_the_content_type_that_curl_sends_by_default_is_taken(anonymous):
    form = {"Content-Type": "application/x-www-form-urlencoded"}

    assert anonymous.post("/v1/players", content='{"name": "Cleo"}', headers=form).status_code == 201


def test_a_call_that_needs_a_token_says_how_to_get_one(anonymous):
    response = anonymous.post("/v1/games", json={})

    assert refusal(response) == (401, "no_token")
    assert response.headers["WWW-Authenticate"] == "Bearer"


def test_only_the_whole_token_proves_a_player(anonymous, anna, ben):
    bens_secret = ben.token.partition(".")[2]
    for credentials in (
        f"Bearer {anna.id}",
        f"Bearer {anna.id}.{bens_secret}",
        f"Basic {anna.token}",
        "Bearer",
    ):
        response = anonymous.get("/v1/players/me", headers={"Authorization": credentials})
        assert refusal(response) == (401, "bad_token")


def test_storage_holds_a_name_but_never_a_token(platform, visitor):
    guest = visitor("Wilhelmina Stored")

    stored = b"".join(path.read_bytes() for path in platform.data.rglob("*.aof"))

    assert b"Wilhelmina Stored" in stored
    assert guest.token.partition(".")[2].encode() not in stored
