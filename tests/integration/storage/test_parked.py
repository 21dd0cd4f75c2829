import asyncio
import re
import time
from dataclasses import replace

import pytest
from click.testing import CliRunner

from roundhouse.cli import main
from roundhouse_eventstore.games.parking import parked_count, resume
from roundhouse_eventstore.servicers import RulesService
from tests.support.eventstore.helpers import batch, created
from tests.support.runtime import relay
from tests.support.storage.helpers import CLOCK, command_settings
from tests.support.waiting import until

pytestmark = pytest.mark.anyio


def broken(state):
    raise ZeroDivisionError("a secret \x1b[2J")


async def test_a_game_that_a_service_fails_on_is_listed_shown_and_resumed(services, redis_url):
    log = services.log

    async def parked(*arguments):
        settings = command_settings(log.store, redis_url)
        return await asyncio.to_thread(CliRunner().invoke, main, ["parked", *arguments], env=settings)

    await services.start(RulesService(relay.FOLD, replace(relay.MAP, react=broken)))
    await services.create("anna", "ben")
    assert (await parked("list")).output == "No game is parked.\n"
    await services.send("anna", 1, 7)
    assert await until(lambda: parked_count(log.store)) == 1

    assert re.search(r"^g +relay +map +3  20", (await parked("list")).output, re.MULTILINE)
    shown = (await parked("show", "g")).output
    assert re.search(r"version 3.*Service: map.*version 2: .*price: 7.*in broken", shown, re.DOTALL)
    assert shown.endswith("ZeroDivisionError: a secret \\x1b[2J\n")
    assert "secret" not in str([entry.platform_events for entry in await log.entries("g")])

    await services.start(RulesService(relay.FOLD, relay.MAP))
    assert (await parked("resume", "g")).exit_code == 0
    assert (await services.settled(4)).to_act == (1,)
    assert await parked_count(log.store) == 0
    assert (await services.play("ben", (await log.record("g")).version, 8)).to_act == (0,)
    for command in "show", "resume":
        assert (await parked(command, "g")).output == "Error: Game g is not parked.\n"
        assert (await parked(command, "h")).output == "Error: There is no such game.\n"


async def test_no_clock_runs_while_a_game_is_parked(new_site):
    site = new_site()
    await site.start("g", clock=CLOCK)
    before = (await site.happen("g", game_parked={"service": "bots"})).record.clocks
    assert before.left_at(time.time() + 1000) == list(before.left)
    assert await resume(site.log, "g")
    after = (await site.log.record("g")).clocks
    assert (after.left, after.running) == (before.left, (1,))
    assert after.since > before.since


async def test_a_parked_game_that_the_organiser_ends_is_no_longer_counted(new_site):
    site = new_site()
    await site.log.create("g", created("anna", "ben"), [batch()])
    await site.happen("g", game_parked={"service": "market"})
    assert await parked_count(site.store) == 1
    await site.happen("g", adjudicated={})
    assert await parked_count(site.store) == 0
    assert not await resume(site.log, "g")
