"""The work that a long game costs, counted in events folded."""

import asyncio
import itertools
import json
import random
import threading
from dataclasses import replace

import pytest

from roundhouse.titles import load_title
from roundhouse_eventstore.games.undo import rewound_to
from roundhouse_eventstore.servicers import importing, snapshots
from roundhouse_eventstore.servicers.checkpoints import SPACING
from roundhouse_eventstore.servicers.snapshots import Snapshots
from roundhouse_eventstore.servicers.titles import TitleServicer
from roundhouse_gateway.api import long_responses
from roundhouse_kernel import json_codec, wire
from roundhouse_kernel.batches import take_move
from roundhouse_kernel.errors import Conflict
from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.yield_points import checkpointed
from roundhouse_proto.api.v1.games_pb2 import ListEventsResponse
from roundhouse_proto.log.v1.log_pb2 import Entry
from roundhouse_proto.service.v1 import title_pb2 as pb
from roundhouse_runtime.scheduling.time_slicing import SlicedJob
from tests.support.engine.scores import by_round
from tests.support.eventstore.helpers import created

pytestmark = pytest.mark.anyio

TITLE, RULES = load_title("civilization").title, load_title("civilization").rules["civilization"]
MOVES = 600


@pytest.fixture(scope="module")
def batches():
    table, chance = load_title("civilization").set_up(2, TITLE.options(), bytes(32)), random.Random(1)
    for _ in range(MOVES):
        seat = table.turn.seats[0]
        table.play(seat, chance.choice(list(RULES.moves(table.state, seat))).move)
    return table.batches


def in_force(entries):
    """The entries that no undo took back, by version. A plain reference for the paged reads under test."""
    kept, version = [], len(entries)
    while version:
        kept.append((version, entries[version - 1]))
        version = rewound_to(entries[version - 1]) or version - 1
    return dict(reversed(kept))


class Counted:
    """A title service with nothing cached."""

    def __init__(self, log):
        self.folded = 0
        fold = replace(TITLE.fold, evolve=self._evolve)
        self.games = Snapshots(log, fold, standings=TITLE.standings)
        self.titles = TitleServicer(self.games, [replace(TITLE, fold=fold)], RULES, {})

    def _evolve(self, state, event):
        self.folded += 1
        TITLE.fold.evolve(state, event)

    def view(self, version=None):
        return self.titles.GetView(pb.GetViewRequest(game="g", version=version), None)

    def scores(self):
        return self.titles.ListScores(pb.ListScoresRequest(game="g"), None)


@pytest.fixture
async def service(log, batches):
    await log.create(
        "g", created("anna", "anna", title=TITLE.name), [wire.write_batch(batch) for batch in batches]
    )
    return Counted(log)


def count(batches):
    return sum(len(batch.events) for batch in batches)


async def rewind(log, version):
    [then] = await log.entries("g", version - 1, 1)
    entry = Entry(platform_events=[{"rewound": {"to_version": version}}], batch={"turn": then.batch.turn})
    await log.append(await log.record("g"), [entry])


async def play(games, chance):
    game = await games.latest("g")
    seat, state = game.record.turn.seats[0], TITLE.fold.copy(game.state)
    batch = take_move(TITLE.fold, RULES, state, seat, chance.choice(list(RULES.moves(state, seat))).move)
    return await games.append(game.record, batch, state, "anna")


@pytest.mark.parametrize("ask", [Counted.view, Counted.scores])
async def test_a_crowd_costs_one_fold(service, batches, ask):
    answers = await asyncio.gather(*(ask(service) for _ in range(25)))

    assert service.folded == count(batches)
    assert all(answer == answers[0] for answer in answers)


async def test_after_an_undo_a_crowd_costs_a_fold_from_the_last_checkpoint(service, log, batches):
    await asyncio.gather(service.view(), service.scores())
    await rewind(log, MOVES - 5)
    service.folded = 0

    await asyncio.gather(*(ask(service) for ask in [Counted.view, Counted.scores] * 15))

    assert 0 < service.folded <= 2 * count(batches[-SPACING - 20 :])


async def test_work_stops_with_its_caller_and_the_next_caller_goes_on_from_there(service, batches):
    asking = asyncio.ensure_future(service.scores())
    while service.folded < count(batches[: 2 * SPACING]):
        await asyncio.sleep(0)
    asking.cancel()
    done = service.folded
    await asyncio.sleep(0.05)
    assert service.folded == done < count(batches)

    await service.scores()
    assert service.folded <= done + count(batches[2 * SPACING :])


async def test_a_thread_stops_with_its_caller():
    started, stopped = threading.Event(), threading.Event()

    def endless():
        try:
            for _ in checkpointed(itertools.count()):
                started.set()
        finally:
            stopped.set()

    working = asyncio.ensure_future(SlicedJob().in_thread(endless))
    assert await asyncio.to_thread(started.wait, 10)
    working.cancel()
    assert await asyncio.to_thread(stopped.wait, 10)


async def test_checkpoints_give_what_a_fold_from_the_start_gives(service, log):
    chance = random.Random(2)
    for _ in range(8):
        for _ in range(chance.randrange(1, 30)):
            await play(service.games, chance)
        await rewind(log, chance.choice(list(in_force(await log.entries("g")))[-120:-1]))
        entries = await log.entries("g")
        for version in chance.randrange(1, len(entries)), len(entries) - 1, len(entries):
            line = [
                (at, wire.read_events(each.batch.events)) for at, each in in_force(entries[:version]).items()
            ]
            state = TITLE.fold.empty()
            for event in itertools.chain.from_iterable(events for _, events in line):
                TITLE.fold.evolve(state, event)
            shown = await service.view(version)
            assert (shown.version, shown.view.civilization) == (version, TITLE.view(state, ()))
        assert list((await service.scores()).rounds) == list(by_round(TITLE, line))
    assert await Counted(log).view() == shown


async def test_a_game_ends_at_the_limit_on_its_length(service, log, monkeypatch):
    monkeypatch.setattr(snapshots, "MAX_GAME_VERSIONS", MOVES + 2)
    chance = random.Random(1)
    assert not (await play(service.games, chance)).record.finished

    with pytest.raises(Conflict, match="limit"):
        await play(Snapshots(log, TITLE.fold), chance)
    assert len((await play(service.games, chance)).record.adjudicated.standings) == 2
    assert (await log.record("g")).finished


async def test_a_longer_file_is_refused(service, batches, monkeypatch):
    monkeypatch.setattr(importing, "MAX_GAME_VERSIONS", 10)
    file = TITLE.write(batches, ["Ada", "Bo"], TITLE.options(), bytes(32), None)

    with pytest.raises(Refusal, match="10 versions at most"):
        await service.titles.ImportGame(pb.ImportGameRequest(title=TITLE.name, file=file), None)


async def test_a_long_answer_is_written_as_any_other():
    page = ListEventsResponse(events=[{"version": version} for version in range(50)], has_more=True)

    assert await long_responses.encode(page) == json_codec.encode(page)
    assert len(json.loads(json_codec.encode(page))["events"]) > long_responses.SHORT
