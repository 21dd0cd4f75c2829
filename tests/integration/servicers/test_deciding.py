import asyncio
import threading
from dataclasses import replace

import pytest

from roundhouse_eventstore.servicers import RulesService
from roundhouse_gateway.problems import problem
from roundhouse_kernel.errors import Conflict, Forbidden, InternalError, Malformed, NotFound, Unavailable
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.rail.v1.moves_pb2 import Bid, LayTile, VoteToEnd
from tests.support.eventstore.helpers import PATIENCE, created
from tests.support.runtime import relay
from tests.support.waiting import until

pytestmark = pytest.mark.anyio

VOTE = VoteToEnd(agree=True)


async def refusal(call):
    with pytest.raises(Refusal) as refused:
        await call
    return type(refused.value), refused.value.code


async def bids(services):
    return (await services.title("GetView", game="g")).view.rail.bank


async def test_a_move_is_handed_over_and_play_comes_to_the_next_seat(services):
    await services.create("anna", "ben")
    record = await services.play("anna", 1, 5)
    assert (record.version, record.to_act) == (3, (1,))
    assert [entry.player for entry in await services.log.entries("g", after=1)] == ["anna", ""]


async def test_each_refusal_keeps_its_kind_and_changes_nothing(services):
    await services.create("anna", "ben", "bot:random")
    await services.log.create("waiting", created("anna", "ben"))
    send = services.send
    assert await refusal(send("anna", 1, 5, game="nothing")) == (NotFound, "unknown_game")
    assert await refusal(send("anna", 1, 5, game="waiting")) == (Conflict, "not_started")
    assert await refusal(send("cleo", 1, 5)) == (Forbidden, "not_seated")
    assert await refusal(send("", 1, 5, seat=2)) == (Forbidden, "not_seated")
    assert await refusal(send("ben", 1, 5, seat=0)) == (Forbidden, "not_your_seat")
    assert await refusal(send("ben", 1, 5)) == (Refusal, "out_of_turn")
    assert await refusal(send("anna", 0, 5)) == (Conflict, "stale_version")
    assert await refusal(send("anna", 2, 5)) == (Conflict, "stale_version")
    assert await refusal(send("anna", 1, 0)) == (Refusal, "too_low")
    assert await refusal(send("anna", 1, LayTile())) == (Malformed, "wrong_service")
    empty = services.market("TakeMove", game="g", version=1, actor={"player": "anna"})
    assert await refusal(empty) == (Malformed, "empty_move")
    assert (await services.log.record("g")).version == 1


async def test_a_refusal_can_be_worded_with_names_and_quotes_only_so_much(services):
    await services.create("anna", "ben")
    with pytest.raises(Refusal) as refused:
        await services.send("anna", 1, Bid(private="{é}" * 100_000))
    assert refused.value.words.english(["Anna"]) == f"Anna bids 0 for {'{é}' * 250}…."


async def test_a_player_with_several_seats_names_one_only_where_it_is_unclear(services):
    await services.create("anna", "anna")
    await services.play("anna", 1, 5)
    assert (await services.play("anna", 3, 5)).to_act == (0,)
    assert await refusal(services.send("anna", 5, VOTE)) == (Malformed, "seat_needed")
    assert (await services.send("anna", 5, VOTE, seat=1)).settled


async def test_of_many_moves_at_one_version_exactly_one_wins(services):
    await services.create("anna", "ben")
    sent = {price: services.send("anna", 1, price) for price in range(20, 40)}
    outcomes = dict(zip(sent, await asyncio.gather(*sent.values(), return_exceptions=True), strict=True))
    (winner,) = [price for price, outcome in outcomes.items() if not isinstance(outcome, Conflict)]
    await services.settled(2)
    await services.play("ben", 3, 1)
    assert await bids(services) == winner + 1


async def test_a_move_sent_many_times_under_one_key_is_made_once(services):
    await services.create("anna", "ben")
    answers = await asyncio.gather(*(services.send("anna", 1, 5, key="k") for _ in range(20)))
    await services.settled(2)
    answers.append(await services.send("anna", 1, 5, key="k"))
    assert {answer.version for answer in answers} == {2}
    assert await bids(services) == 5
    assert await refusal(services.send("anna", 1, 0, key="k")) == (Refusal, "idempotency_key_reused")
    assert (await services.play("ben", 3, 5, key="k")).version == 5


async def test_a_vote_makes_no_move_stale(services):
    await services.create("anna", "ben", "cleo")
    await asyncio.gather(services.send("ben", 1, VOTE), services.send("cleo", 1, VOTE))
    assert (await services.send("anna", 1, 5)).version == 4


async def test_a_game_settles_when_its_service_comes_back(services):
    await services.create("anna", "ben")
    await services.stop("map")
    assert not (await services.send("anna", 1, 5)).settled
    assert await refusal(services.send("ben", 2, 5)) == (Conflict, "settling")
    await services.start(RulesService(relay.FOLD, relay.MAP))
    assert (await services.settled(2)).to_act == (1,)


async def test_a_service_that_is_down_is_unavailable(services):
    assert await services.channels.is_serving("market")
    await services.stop("market")
    assert not await services.channels.is_serving("market")
    assert await refusal(services.send("anna", 1, 5)) == (Unavailable, "service_unavailable")


async def test_a_game_that_breaks_a_service_is_parked_and_the_others_play_on(services):
    await services.create("anna", "ben")
    await services.create("anna", "ben", game="other")
    await services.send("anna", 1, relay.BREAKS_MAP)
    assert (await services.play("anna", 1, 5, game="other")).to_act == (1,)
    assert (await services.settled(2)).parked
    assert await refusal(services.send("ben", 3, 5)) == (Conflict, "parked")


async def test_rules_that_fail_half_way_leave_no_trace(services):
    await services.create("anna", "ben")
    assert await refusal(services.send("anna", 1, relay.BREAKS_FOLD)) == (InternalError, "internal_error")
    assert (await services.play("anna", 1, 5)).to_act == (1,)


async def test_a_service_folds_each_event_once_however_long_the_game(services):
    folded = []
    counting = replace(
        relay.FOLD, evolve=lambda state, event: (folded.append(event), relay.evolve(state, event))
    )
    await services.start(RulesService(counting, relay.MARKET))
    await services.create("anna", "anna")
    for version in range(1, 41, 2):
        await services.play("anna", version, 1)
    assert len(folded) == 2 + 20 + 19


async def test_moves_are_listed_for_the_seat_to_act_at_a_current_version(services):
    async def listed(version, **actor):
        return (
            await services.market("ListMoves", game="g", version=version, actor=actor, names=["Anna"])
        ).moves

    await services.create("anna", "ben")
    assert await listed(1, player="ben") == await listed(1) == await listed(1, bot_seat=0) == []
    (bid,) = await listed(1, player="anna")
    assert (bid.label, bid.range.field, bid.range.max) == ("Anna bids", "price", relay.LAST)
    await services.market("TakeMove", game="g", version=1, actor={"player": "anna"}, move=bid.move)
    assert await refusal(listed(1, player="anna")) == (Conflict, "stale_version")


async def test_a_listing_that_blocks_holds_up_no_move(services):
    entered, released, appended = threading.Event(), threading.Event(), []

    def slowly(state, seat):
        entered.set()
        assert released.wait(PATIENCE)
        return relay.moves(state, seat)

    rules = replace(relay.MARKET, moves=slowly)
    await services.start(RulesService(relay.FOLD, rules, listing_blocks=True, after_append=appended.append))
    await services.create("anna", "ben")
    listing = asyncio.create_task(services.market("ListMoves", game="g", version=1, actor={"player": "anna"}))
    await until(entered.is_set)
    await services.send("anna", 1, 5)
    released.set()
    assert len((await listing).moves) == 1
    assert [state.bids for state in appended] == [[5]]


async def test_a_fault_in_a_rule_is_logged_with_its_game_and_the_player_is_not_told_the_cause(
    services, caplog
):
    def decide(state, seat, move):
        raise KeyError("a secret")

    await services.start(RulesService(relay.FOLD, replace(relay.MARKET, decide=decide)))
    await services.create("anna", "ben")
    with pytest.raises(InternalError) as fault:
        await services.send("anna", 1, 5)

    shown = problem(fault.value)
    assert (shown.status, shown.code) == (500, "internal_error")
    assert "secret" not in str(shown)
    assert "TakeMove failed on game 'g'" in caplog.text
    assert "KeyError: 'a secret'" in caplog.text
    assert (await services.log.record("g")).version == 1
