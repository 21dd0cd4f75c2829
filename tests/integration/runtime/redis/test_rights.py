"""Redis users with ACL rules."""

import json
import random
import re
from contextlib import closing

import pytest

from roundhouse.client import Client
from roundhouse_runtime.redis.rights import BROKER_COMMANDS, LOG_COMMANDS, acl_name
from roundhouse_runtime.redis_checks import require_suitable_redis
from roundhouse_runtime.settings import SettingsError
from tests.support.eventstore.helpers import CHAT, texts
from tests.support.gateway.visitor import Visitor
from tests.support.paths import ROOT
from tests.support.platform import Platform, roundhouse
from tests.support.redis_topologies import running_single
from tests.support.routes.boards import SHORT_LINE
from tests.support.runtime.stores import opened, say, settings
from tests.support.storage.helpers import said
from tests.support.system import complaint
from tests.support.tournaments.events import QUICK, Event

CHECKED = {acl_name(command) for command in (*LOG_COMMANDS, *BROKER_COMMANDS)}
(RULE,) = re.findall(
    r"^ACL SETUSER roundhouse on >PASSWORD (.+)$", (ROOT / "docs/operating.md").read_text(), re.M
)


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    with running_single(tmp_path_factory.mktemp("acl")) as running:
        yield running


def user(redis, rule):
    """The URL of a user with that rule."""
    redis.nodes[0].client.execute_command("ACL", "SETUSER", "app", "reset", "on", ">secret", *rule.split())
    return redis.url.replace(f":{redis.password}@", "app:secret@")


@pytest.mark.anyio
async def test_the_rule_of_the_manual_grants_every_right_that_is_checked(redis):
    await require_suitable_redis(settings(user(redis, RULE)))


def test_every_command_of_the_source_is_checked(redis):
    files = (
        path
        for folder in ("libs", "services", "gateway/roundhouse_gateway")
        for path in (ROOT / folder).rglob("*")
    )
    source = "".join(path.read_text() for path in files if path.suffix in (".py", ".lua"))
    in_scripts = {name.lower() for name in re.findall(r"redis\.p?call\('(\w+)'", source)}
    commands = {name.decode() for name in redis.nodes[0].client.command_list()}
    in_python = set(re.findall(r"(?:redis|pipeline|pipe)\.(\w+)\(", source)) & commands
    assert (in_scripts | in_python) - CHECKED == set()


@pytest.mark.anyio
@pytest.mark.parametrize(
    ("withheld", "named"),
    [
        ("resetchannels", "&roundhouse:* (channels"),
        ("resetkeys ~other:*", "~roundhouse:* (keys)"),
        ("-info -xadd", "rights: +info, +xadd."),
        ("-@scripting", "+eval"),
        ("-brpop", "+brpop"),
    ],
)
async def test_a_missing_right_is_named(redis, withheld, named):
    with pytest.raises(SettingsError, match=re.escape(named)):
        await require_suitable_redis(settings(user(redis, f"{RULE} {withheld}")))


@pytest.mark.anyio
async def test_the_rights_of_a_separate_broker_are_checked(redis):
    with pytest.raises(SettingsError, match=r"ROUNDHOUSE_BROKER_URL lacks.*\+lpush"):
        await require_suitable_redis(settings(redis.url, BROKER_URL=user(redis, f"{RULE} -lpush")))


def test_up_names_a_missing_right_to_info(redis, tmp_path):
    result = roundhouse(
        "up", "--port", 0, "--data", tmp_path, ROUNDHOUSE_REDIS_URL=user(redis, f"{RULE} -info")
    )
    assert "lacks these ACL rights: +info." in complaint(result)


@pytest.mark.anyio
async def test_an_append_whose_notice_is_refused_is_acknowledged(redis):
    async with opened(user(redis, f"{RULE} resetchannels")) as store:
        await say(store)
        assert texts(await store.read(CHAT)) == ["hello"]


@pytest.mark.long
@pytest.mark.parametrize("only_checked", [False, True], ids=["the manual's rule", "the checked rights alone"])
def test_a_whole_platform_is_denied_nothing(tmp_path, only_checked):
    rule = (
        " ".join(["~roundhouse*", "&roundhouse*", *(f"+{name}" for name in CHECKED)])
        if only_checked
        else RULE
    )
    with running_single(tmp_path) as redis:
        ours = {"ROUNDHOUSE_REDIS_URL": user(redis, rule), "ROUNDHOUSE_ARCHIVE_AFTER_SECONDS": "0"}
        with (
            Platform(tmp_path / "data", ROUNDHOUSE_RATE_LIMIT="on", **ours) as platform,
            closing(Visitor(platform.url, "Cleo")) as cleo,
            Client(platform.url) as client,
        ):
            event = Event(cleo, **QUICK, rounds=1).with_bots(2).start()
            cleo.play(cleo.create(cleo, cleo), random.Random(1), 10)
            assert cleo.post("/v1/routes", json=SHORT_LINE).json()["revenue"] == 50
            job = client.create_route_job(json.dumps([SHORT_LINE] * 3).encode())
            assert len(list(client.route_results(job.id))) == 3
            assert not event.finished(300)["cut_short"]
            said(roundhouse("backup", tmp_path / "backup", "--data", platform.data, **ours))
            said(roundhouse("rebuild", "--data", platform.data, **ours))
        denied = {entry["object"] for entry in redis.nodes[0].client.acl_log(128)}
    # The platform does without these two.
    assert denied <= ({"config|get", "client|setinfo"} if only_checked else set())
