"""What a bot agrees to, where its result counts."""

from dataclasses import replace

import pytest

from roundhouse_bots.service.bot_seats import BotSeats
from roundhouse_eventstore.servicers import RulesService
from roundhouse_kernel.messages import Words
from roundhouse_kernel.rules import Choice
from roundhouse_proto.log.v1 import log_pb2
from roundhouse_proto.rail.v1.moves_pb2 import AnswerOffer, Bid, VoteToEnd
from roundhouse_rail.state import Step
from tests.support.eventstore.helpers import created
from tests.support.rail.tables import BEN, position, train
from tests.support.runtime import relay

pytestmark = pytest.mark.anyio

TIMED_OUT, RESIGNED = log_pb2.SEAT_CHANGE_TIMED_OUT, log_pb2.SEAT_CHANGE_RESIGNED
CUP, RATED = {"tournament": "cup"}, {"rated": True}


async def create(services, *seats, game="g", **terms):
    first = await services.title("SetUp", players=len(seats), seed=b"s" * 32)
    table = created(*seats)
    table.MergeFrom(log_pb2.GameCreated(**terms))
    await services.log.create(game, table, [first.batch])


@pytest.mark.parametrize("bot", ["random", "standard"])
@pytest.mark.parametrize(
    ("terms", "taken_over", "agrees"),
    [
        ({}, None, True),
        ({}, TIMED_OUT, True),
        (CUP, None, False),
        (CUP, TIMED_OUT, False),
        (CUP, RESIGNED, False),
        (RATED, None, True),
        (RATED, RESIGNED, True),
        (RATED, TIMED_OUT, False),
    ],
)
async def test_a_bot_votes_to_end_only_where_nobody_loses_by_it(services, bot, terms, taken_over, agrees):
    title = replace(relay.TITLE, view=lambda state, seats: relay.View(votes_to_end=state.votes))
    await services.start(RulesService(relay.FOLD, relay.OPERATIONS, [title]))
    await create(services, "anna", "ben" if taken_over else f"bot:{bot}", **terms)
    if taken_over:
        change = {"seat_changed": {"seat": 1, "holder": {"bot": bot}, "reason": taken_over}}
        await services.log.append(await services.log.record("g"), [log_pb2.Entry(platform_events=[change])])
    await services.send("anna", 1, VoteToEnd(agree=True))

    bots = BotSeats(services.log, services.channels)
    await bots.play("g")

    record = await services.log.record("g")
    assert record.finished == agrees
    assert not bots.have_turn(record)


async def test_where_results_count_a_random_bot_does_not_sell_its_train_for_a_dollar(services):
    table = position("3").found("GT").found("CPR", {BEN: 6}, trains="3").operate("GT", Step.TRAINS)
    table.play(train("3", 1, seller="CPR"))
    accepted = []

    def moves(state, seat):
        return [Choice(AnswerOffer(accept=each), Words("answer", "Answer")) for each in (True, False)]

    def decide(state, seat, move):
        accepted.append(move.accept)
        return relay.decide(state, seat, Bid(price=1))

    title = replace(relay.TITLE, view=lambda state, seats: table.view())
    for service in "market", "operations":
        rules = replace(relay.MARKET, service=service, moves=moves, decide=decide)
        await services.start(RulesService(relay.FOLD, rules, [title] if service == "operations" else []))
    bots = BotSeats(services.log, services.channels)
    for number in range(12):
        await create(services, "bot:random", "anna", game=f"g{number}", **(CUP if number % 2 else RATED))
        await bots.play(f"g{number}")
    assert accepted == [False] * 12
