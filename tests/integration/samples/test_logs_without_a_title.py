"""A whole game of 1882 from format 2, whose events name no title, no closures and no discards.

The file holds a `GameCreated` and then each `Batch`, as the rules of that format wrote them. Never remake it.
"""

import gzip
import secrets
from contextlib import closing

import pytest
from google.protobuf.proto import parse_length_prefixed

from roundhouse.client import Client
from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.streams.store import EventStore
from roundhouse_proto.log.v1.log_pb2 import Batch, GameCreated, Seat
from tests.samples.support import FOLDER, done, verified
from tests.support.accounts.helpers import storage_url
from tests.support.gateway.visitor import Visitor

pytestmark = pytest.mark.anyio

with gzip.open(FOLDER / "format-2-whole-game.gz") as file:
    CREATED = parse_length_prefixed(GameCreated, file)
    BATCHES = list(iter(lambda: parse_length_prefixed(Batch, file), None))
PHASE_BEGINS = {
    event.rail.phase_began.phase: at
    for at, batch in enumerate(BATCHES)
    for event in batch.events
    if event.rail.HasField("phase_began")
}


@pytest.fixture
def anna(platform):
    with closing(Visitor(platform.url, "Anna")) as anna:
        yield anna


async def stored(platform, anna, batches):
    id, store = secrets.token_hex(12), EventStore(storage_url(platform), "roundhouse")
    created = GameCreated(creator=anna.id, seats=[Seat(player=anna.id)] * 3)
    created.MergeFrom(CREATED)
    await GameLog(store).create(id, created, batches)
    await store.close()
    return id


@pytest.mark.parametrize(
    ("start", "end"),
    [
        (PHASE_BEGINS["5"], PHASE_BEGINS["5"] + 10),
        pytest.param(PHASE_BEGINS["3"], len(BATCHES), marks=pytest.mark.long),
    ],
    ids=["across a change of phase", "to its end"],
)
async def test_it_goes_on_as_it_did_and_then_verifies_and_exports(platform, anna, start, end):
    while not BATCHES[start].HasField("move"):
        start -= 1
    while end < len(BATCHES) and not BATCHES[end].HasField("move"):
        end += 1
    continued, original = [await stored(platform, anna, BATCHES[:length]) for length in (start, end)]
    game = f"/v1/games/{continued}"

    with Client(platform.url, anna.token) as client:
        for version, batch in enumerate(BATCHES[start:end], start):
            if batch.HasField("move"):
                client.play(continued, version, batch.move)
        assert client.game(continued).state == client.game(original).state
        assert client.game(continued).state.rail.phase != client.game(continued, start).state.rail.phase
        assert all(fact.text for update in client.events(continued) for fact in update.facts)

    if end < len(BATCHES):
        anna.end(game)
    assert verified(platform, game) > end
    file = anna.get(f"{game}/export").raise_for_status().content
    imported = f"/v1/games/{done(anna.post('/v1/games/import', content=file))['id']}"
    assert anna.read(imported)["standings"] == anna.read(game)["standings"] != []
