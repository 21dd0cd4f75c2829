import hashlib
import json
from dataclasses import replace

import pytest

from roundhouse_eventstore.servicers import RulesService
from roundhouse_kernel.errors import Conflict, Malformed, NotFound, Unavailable
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.log.v1 import log_pb2
from roundhouse_proto.rail.v1.moves_pb2 import Bid
from tests.support.eventstore.helpers import created
from tests.support.runtime import relay

pytestmark = pytest.mark.anyio

SEED = b"s" * 32


async def test_set_up_refuses_a_number_of_players_that_the_title_does_not_take(services):
    with pytest.raises(Refusal, match="2 to 3 players"):
        await services.title("SetUp", players=4)


async def test_a_service_that_lacks_a_title_says_so(services):
    with pytest.raises(Unavailable, match="lacks the title 1830"):
        await services.title("SetUp", title="1830", players=3)


async def test_a_waiting_game_has_a_status_and_no_table(services):
    await services.log.create("g", created("anna", "ben"))
    shown = await services.title("GetView", game="g")
    assert (shown.status, shown.HasField("view")) == (log_pb2.STATUS_WAITING, False)


async def test_a_view_is_for_the_actors_seats(services):
    await services.create("anna", "bot:random", "anna")
    actors = [{"player": "anna"}, {"bot_seat": 1}, {"bot_seat": 0}, {"player": "cleo"}, {}]
    seen = [(await services.title("GetView", game="g", actor=actor)).view.rail.to_operate for actor in actors]
    assert seen == [["0", "2"], ["1"], [], [], []]


async def test_any_past_version_can_be_viewed(services):
    await services.create("anna", "ben")
    await services.play("anna", 1, 5)
    views = [await services.title("GetView", game="g", version=version) for version in (1, 2, 3)]
    assert [(each.view.rail.bank, each.turn.seats) for each in views] == [(0, [0]), (5, []), (5, [1])]
    with pytest.raises(NotFound, match="no version 4"):
        await services.title("GetView", game="g", version=4)


async def test_games_that_differ_only_in_secrets_look_the_same_but_for_the_seeds_hash(services):
    async def shown(game, seed):
        await services.create("anna", "ben", game=game, seed=seed)
        view = await services.title("GetView", game=game, actor={"player": "anna"})
        page = await services.title("ListEvents", game=game, actor={"player": "anna"})
        assert view.seed_hash == hashlib.sha256(seed).hexdigest()
        view.ClearField("seed_hash")
        for event in page.events:
            event.ClearField("time")
        return view, page

    assert await shown("one", SEED) == await shown("two", b"t" * 32)


async def test_the_seed_the_hidden_events_and_the_file_come_at_the_end(services):
    await services.create("anna", "ben")
    with pytest.raises(Conflict, match="once it is over"):
        await services.title("ExportGame", game="g")
    await services.play("anna", 1, relay.LAST)
    assert (await services.title("GetView", game="g")).seed == SEED.hex()
    events = (await services.title("ListEvents", game="g")).events
    assert events[0].platform.game_created.seed == SEED
    assert events[3].event.rail.rebellion_hidden.train == SEED.hex()
    assert json.loads((await services.title("ExportGame", game="g")).file) == [relay.LAST]


async def test_a_move_is_shown_as_the_title_reveals_it_until_the_game_is_over(services):
    def reveal(message, seats):
        if not isinstance(message, Bid) or 0 in seats:
            return message
        return Bid() if seats else None

    async def bids_seen_by(player):
        page = await services.title("ListEvents", game="g", actor={"player": player})
        return [(made.version, made.move.seat, made.move.rail.bid.price) for made in page.moves]

    await services.start(RulesService(relay.FOLD, relay.OPERATIONS, [replace(relay.TITLE, reveal=reveal)]))
    await services.create("anna", "ben")
    await services.play("anna", 1, 5)
    assert [await bids_seen_by(each) for each in ("anna", "ben", "cleo")] == [[(2, 0, 5)], [(2, 0, 0)], []]
    await services.play("ben", 3, relay.LAST)
    assert await bids_seen_by("cleo") == [(2, 0, 5), (4, 1, relay.LAST)]


async def test_events_are_paged_by_whole_versions(services):
    async def page(after, limit):
        page = await services.title("ListEvents", game="g", after=after, limit=limit, names=["Anna"])
        return [(event.version, event.text) for event in page.events], page.version, page.has_more

    await services.create("anna", "ben")
    await services.play("anna", 1, 5)
    first = [(1, "A game of relay is created."), (1, "The game starts."), (1, "Anna: TableSet")]
    assert await page(0, 1) == (first, 1, True)
    assert await page(1, 2) == ([(2, "Anna: BidPlaced"), (3, "Anna: TrackFinished")], 3, False)
    assert await page(9, 0) == ([], 9, False)
    with pytest.raises(Malformed):
        await page(-1, 0)


async def stored_games(store):
    return await store.redis.keys(f"{store.keys.prefix}:*:log:*")


async def test_an_import_gives_the_batches_that_live_play_would_and_can_be_played_on(services, store):
    imported = await services.title("ImportGame", file=b"[5, 6]")
    assert await stored_games(store) == []
    await services.create("anna", "ben", game="live", seed=imported.seed)
    await services.play("anna", 1, 5, game="live")
    await services.play("ben", 3, 6, game="live")
    assert list(imported.batches) == [entry.batch for entry in await services.log.entries("live")]
    await services.log.create("g", created("anna", "ben", seed=imported.seed), imported.batches)
    assert (await services.play("anna", 5, relay.LAST)).finished


async def test_an_import_with_an_illegal_move_is_refused_and_stores_nothing(services, store):
    with pytest.raises(Refusal) as refused:
        await services.title("ImportGame", file=b"[5, 0, 6]")
    assert refused.value.words.english(["Anna", "Ben"]) == "Ben bids 0 for ."
    assert await stored_games(store) == []


async def test_an_import_does_not_blame_the_file_for_a_service_that_is_down(services):
    await services.stop("map")
    with pytest.raises(Unavailable):
        await services.title("ImportGame", file=b"[5]")


async def test_a_file_may_exceed_grpcs_usual_limit(services):
    imported = await services.title("ImportGame", file=b"[5]" + b" " * 6_000_000)
    assert len(imported.batches) == 3
