"""Long computations leave a tournament free to be read and changed."""

import asyncio
import os
import uuid
from pathlib import Path

import pytest

from roundhouse_eventstore.streams.store import EventStore
from roundhouse_proto.tournaments.v1.events_pb2 import Created, Event
from roundhouse_proto.tournaments.v1.tournament_pb2 import Start
from roundhouse_tournaments.pairing import TableSize, pair_league, pair_round
from roundhouse_tournaments.pairing.offloading import RESULTS, ResultNeeded, offloaded
from roundhouse_tournaments.service.log import TournamentLog

pytestmark = pytest.mark.anyio


@pytest.fixture
async def log(redis_url):
    store = EventStore(redis_url, uuid.uuid4().hex)
    log = TournamentLog(store)
    yield log
    await log.close()
    await store.close()


class Pipe:
    """A computation that lasts until the test gives it its result."""

    def __init__(self, path):
        self.path = path
        os.mkfifo(path)

    def result(self, version):
        """The encoding stands for arguments that change with the tournament."""
        return offloaded(Path.read_text, self.path, "ascii" if version == 1 else "utf-8")

    async def begun(self):
        return await asyncio.to_thread(self.path.open, "w")


def start(state):
    return [Event(started=Start())]


@pytest.mark.parametrize(
    "pair",
    [
        lambda: pair_league("abcdefgh", 2, TableSize(4, 2, 6), 1),
        lambda: pair_round(dict.fromkeys(map(str, range(300)), 0), [], TableSize(2, 2, 6), 1),
    ],
)
async def test_a_hard_or_large_pairing_is_made_elsewhere_and_is_the_same(log, pair):
    tournament = await log.create(Created(), None)
    assert await log.read(tournament, lambda state: pair()) == pair()

    def nothing_yet(computation):
        raise ResultNeeded(computation)

    token = RESULTS.set(nothing_yet)
    assert len(pair_league("abcd", 3, TableSize(2, 2, 6), 1)) == 3
    with pytest.raises(ResultNeeded):
        pair()
    RESULTS.reset(token)


async def test_a_change_is_decided_again_if_the_tournament_changed_during_its_computation(log, tmp_path):
    tournament, pipe, decided = await log.create(Created(), None), Pipe(tmp_path / "pipe"), []
    change = asyncio.create_task(log.change(tournament, lambda t: decided.append(pipe.result(t.version))))
    with await pipe.begun() as result:
        assert await log.read(tournament, lambda state: state.version) == 1
        assert await log.change(tournament, start) == 2
        result.write("stale")
        pipe.path.unlink()
        pipe.path.write_text("fresh")
    await change
    assert decided == ["fresh"]


async def test_a_reader_is_not_made_to_chase_a_tournament_that_keeps_changing(log, tmp_path):
    tournament, pipe = await log.create(Created(), None), Pipe(tmp_path / "pipe")
    reader = asyncio.create_task(log.read(tournament, lambda state: pipe.result(state.version)))
    with await pipe.begun() as result:
        await log.change(tournament, start)
        result.write("as asked")
        pipe.path.unlink()
        pipe.path.write_text("later")
    assert await reader == "as asked"
    assert await log.read(tournament, lambda state: pipe.result(state.version)) == "later"
