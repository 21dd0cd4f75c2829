import asyncio

import pytest

from roundhouse_eventstore.quotas import DAY, Quota, Quotas
from roundhouse_eventstore.streams.store import EventStore
from roundhouse_kernel.errors import TooOften, Unavailable
from roundhouse_kernel.messages import Refusal, Words
from roundhouse_runtime.settings import Settings

pytestmark = pytest.mark.anyio
PEARS = Quota("pears", 10, Words("quota.pears", "pears"))


async def test_replicas_share_a_players_allowance_and_leave_others_theirs(store):
    spends = (Quotas(store, "on").spend(PEARS, "anna") for _ in range(12))

    refusals = [each for each in await asyncio.gather(*spends, return_exceptions=True) if each]

    assert [type(each) for each in refusals] == [TooOften, TooOften]
    assert str(refusals[0]).startswith("The limit is 10 pears a day.")
    assert refusals[0].words.arguments["seconds"] == pytest.approx(DAY / 10, abs=30)
    await Quotas(store, "on").spend(PEARS, "ben", 10)


async def test_a_refusal_costs_nothing_but_a_write_that_may_have_happened_does(store):
    quotas = Quotas(store, "on")

    for failure in (Refusal("no", "No."), Unavailable("away", "Away.")):
        with pytest.raises(type(failure), match=str(failure)):
            async with quotas.spending(PEARS, "anna", 6):
                raise failure

    await quotas.spend(PEARS, "anna", 4)
    with pytest.raises(TooOften):
        await quotas.spend(PEARS, "anna")


async def test_more_than_the_whole_allowance_is_refused_for_good_unless_the_operator_raises_it(store):
    with pytest.raises(Refusal, match="takes 11 pears, and the limit is 10 a day"):
        await Quotas(store, "on").spend(PEARS, "anna", 11)

    await Quotas(store, "2").spend(PEARS, "anna", 20)
    await Quotas(store, "off").spend(PEARS, "anna", 1000)


@pytest.mark.parametrize("form", ["quoted", "file"])
async def test_a_service_reads_the_factor_like_any_other_setting(store, redis_url, tmp_path, form):
    (tmp_path / "factor").write_text("2\n")
    factor = {
        "quoted": {"ROUNDHOUSE_RATE_LIMIT": '"2"'},
        "file": {"ROUNDHOUSE_RATE_LIMIT_FILE": str(tmp_path / "factor")},
    }[form]
    place = {"ROUNDHOUSE_REDIS_URL": redis_url, "ROUNDHOUSE_PREFIX": store.keys.prefix}

    async with EventStore.open(Settings.parse(place | factor)) as opened:
        with pytest.raises(Refusal, match="the limit is 20 a day"):
            await Quotas(opened).spend(PEARS, "anna", 21)
