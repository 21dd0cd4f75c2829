import asyncio

import pytest

from roundhouse_eventstore.keys import Stream
from roundhouse_eventstore.streams.store import VersionConflict
from roundhouse_lobby.service.players.erasure import ERASURE, purge
from roundhouse_proto.lobby.v1.account_pb2 import AccountDeleted, AccountEvent, ChatEntry
from tests.support.accounts.helpers import (
    PASSWORD,
    AccountServices,
    chat_lines,
    everything_stored,
    fresh,
    given,
    me,
    say,
    sign_up,
)
from tests.support.gateway.visitor import refusal
from tests.support.waiting import eventually


def seat_names(visitor, game):
    return [seat["name"] for seat in visitor.read(game)["seats"]]


def test_a_deleted_player_leaves_their_games_and_no_word_in_any_key(platform, visitor, stranger):
    words = guest, username, line, token_name, friend = [fresh(stem) for stem in "abcde"]
    anna, ben = visitor(guest), visitor("Ben")
    given(sign_up(anna, username))
    given(anna.post("/v1/tokens", json={"name": token_name}))
    game = anna.create(anna, ben)
    given(ben.post(f"{game}/accept"))
    given(say(anna, game, line))
    given(say(ben, game, "Ben's stays"))
    own = anna.create(anna, anna)
    anna.end(own)
    file = anna.get(f"{own}/export").text.replace(username, friend)
    imported = f"/v1/games/{given(anna.post('/v1/games/import?private=false', content=file))['id']}"
    before = everything_stored(platform)
    assert [word for word in words if word in before] == words
    assert refusal(anna.post("/v1/players/me/delete")) == (403, "wrong_password")

    given(anna.post("/v1/players/me/delete", json={"password": PASSWORD}))

    after = everything_stored(platform)
    assert [word for word in words if word in after] == []
    assert seat_names(ben, game) == ["Deleted player", "Ben"]
    assert seat_names(ben, imported) == ["Deleted player"] * 2
    assert given(say(ben, game, "Gone?"))["number"] == 3
    assert chat_lines(ben, game) == ["Ben's stays", "Gone?"]
    assert refusal(me(stranger, anna.token)) == (401, "bad_token")
    assert given(sign_up(stranger, username))["id"] != anna.id


@pytest.mark.anyio
async def test_the_lobby_finishes_an_erasure_that_was_only_begun(platform, visitor, platform_store):
    name, line = fresh("name"), fresh("line")
    anna = visitor(name)
    given(say(anna, anna.create(anna, anna), line))
    accounts = AccountServices(platform_store).accounts
    begun = AccountEvent(account_deleted=AccountDeleted())

    await accounts.append(await accounts.get(anna.id), [begun], notify=[ERASURE])

    eventually(lambda: name not in everything_stored(platform))
    assert line not in everything_stored(platform)


@pytest.mark.anyio
async def test_a_line_in_flight_cannot_land_after_its_writer_is_deleted(lobby):
    guest, _ = await lobby.accounts.register_guest("Anna")
    chat = Stream("chat", "game")
    await lobby.accounts.record_write(guest.id, chat)

    await lobby.erasure.delete(await lobby.accounts.get(guest.id))

    with pytest.raises(VersionConflict):
        await lobby.store.append(chat, [ChatEntry(player=guest.id, text="Last words")])


@pytest.mark.anyio
async def test_a_purge_takes_a_deleted_name_out_of_the_append_only_file(platform, visitor, platform_store):
    name = fresh("name")
    anna = visitor(name)

    def on_disk():
        try:
            return any(name.encode() in path.read_bytes() for path in platform.data.rglob("*.aof"))
        except FileNotFoundError:  # The rewrite is replacing the files.
            return True

    assert on_disk()
    given(anna.post("/v1/players/me/delete"))

    async with asyncio.timeout(60):
        while on_disk():
            await purge(platform_store)
            await asyncio.sleep(0.1)
