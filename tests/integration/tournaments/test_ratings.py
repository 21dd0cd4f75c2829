import asyncio
from datetime import UTC, datetime

import httpx
import pytest

from roundhouse_tournaments.service.ratings.log import Ratings

pytestmark = pytest.mark.anyio
NOON = datetime(2030, 1, 1, 12, tzinfo=UTC).timestamp()


async def rate(ratings, game, title="1882", **places):
    await ratings.rate(game, title, places.items(), NOON)


async def ordinals(ratings, title="1882"):
    table = await ratings.table(title)
    return {player: table.rating(player).ordinal for player in table.ranked()}


async def test_a_shared_win_is_worth_more_than_third_place(store):
    ratings = Ratings(store)

    await rate(ratings, "g", dan=4, cleo=3, anna=1, ben=1)

    table = await ratings.table("1882")
    assert table.ranks_of(table.ranked()) == [(1, "anna"), (1, "ben"), (3, "cleo"), (4, "dan")]


async def test_a_result_reported_twice_by_two_replicas_counts_once(store):
    one, other = Ratings(store), Ratings(store)

    await asyncio.gather(*(rate(replica, "g", anna=1, ben=2) for replica in (one, other, one)))

    assert (
        len(
            await store.redis.xrange(next(iter(await store.redis.keys(f"{store.keys.prefix}:*ratings:1882"))))
        )
        == 1
    )
    assert await ordinals(one) == await ordinals(other)


async def test_a_correction_gives_the_ratings_that_the_right_result_would_have(store):
    ratings = Ratings(store)
    await rate(ratings, "first", anna=1, ben=2)
    await rate(ratings, "second", ben=1, cleo=2)
    await rate(ratings, "first", title="as it should have been", anna=2, ben=1)
    await rate(ratings, "second", title="as it should have been", ben=1, cleo=2)

    await rate(ratings, "first", anna=2, ben=1)

    assert await ordinals(ratings) == await ordinals(ratings, "as it should have been")
    assert await ordinals(Ratings(store)) == await ordinals(ratings)


async def test_undoing_a_correction_restores_the_very_same_numbers(store):
    ratings = Ratings(store)
    await rate(ratings, "first", anna=1, ben=2)
    await rate(ratings, "second", ben=1, cleo=2)
    before = await ordinals(ratings)

    await rate(ratings, "first", anna=2, ben=1)
    assert (await ordinals(ratings))["cleo"] != before["cleo"]

    await rate(ratings, "first", anna=1, ben=2)
    assert await ordinals(ratings) == await ordinals(Ratings(store)) == before


async def test_a_game_that_is_taken_out_is_put_back_in_its_first_position(store):
    ratings = Ratings(store)
    await rate(ratings, "first", anna=1, ben=2)
    await rate(ratings, "second", ben=1, cleo=2)
    await rate(ratings, "second", title="without the first", ben=1, cleo=2)
    before = await ordinals(ratings)

    await rate(ratings, "first", anna=1)
    assert await ordinals(ratings) == await ordinals(ratings, "without the first")

    await rate(ratings, "first", anna=1, ben=2)
    assert await ordinals(ratings) == await ordinals(Ratings(store)) == before


async def test_an_unrated_account_takes_its_guests_rating_and_a_rated_one_keeps_its_own(store):
    ratings = Ratings(store)
    await rate(ratings, "first", winner=1, ben=2, anna=3)
    await rate(ratings, "second", other=1, ben=2)
    before = await ordinals(ratings)
    expected = {"anna": before["anna"], "ben": before["ben"], "cleo": before["other"]}

    await ratings.merge("winner", "anna")
    await ratings.merge("other", "cleo")
    assert await ordinals(ratings) == expected

    await rate(ratings, "second", cleo=2, ben=1)
    await rate(ratings, "second", cleo=1, ben=2)
    assert await ordinals(ratings) == await ordinals(Ratings(store)) == expected
    assert [step.place for step in (await ratings.table("1882")).histories["anna"]] == [3]


async def test_heartbeating_bots_or_oneself_earns_nothing(store):
    ratings = Ratings(store)

    await ratings.rate("bots", "1882", [("anna", 1), (None, 2), (None, 3)], NOON)
    await ratings.rate("alone", "1882", [("anna", 1), ("anna", 2), ("ben", 3)], NOON)

    assert await ordinals(ratings) == {}


@pytest.mark.parametrize(
    ("path", "status"), [("1882", 200), ("1830", 200), ("1846", 404), ("1882?limit=0", 422)]
)
def test_a_leaderboard_is_of_a_known_title_and_a_sensible_size(platform, path, status):
    assert httpx.get(f"{platform.url}/v1/ratings/{path}", trust_env=False).status_code == status
