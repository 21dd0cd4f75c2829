"""Every kind of Redis key needs a backup policy in roundhouse/storage/key_policies.py."""

import re

import pytest

from roundhouse.storage.key_policies import KINDS, kind_of
from roundhouse_routing.redis_names import ANSWER_CACHE
from tests.support.paths import ROOT

BUILT_BY_KEYS = re.compile(r'\.(?:prefixed\(|partitioned\([^"]*?,)\s*(f?)"([^"]*)"')
AFTER_A_PREFIX = re.compile(r"prefix\}:(\{\{[a-z]+\}\}|\w+)")
CHANNELS = {"appended"}


def key_names(source):
    """The keys that source code names, through `Keys` or in an f-string that starts with a prefix."""
    for is_formatted, name in BUILT_BY_KEYS.findall(source):
        yield name.replace("{{", "{").replace("}}", "}") if is_formatted else name
    found = AFTER_A_PREFIX.findall(source)
    if "{{jobs}}" in found:  # The route jobs' keys follow a longer prefix of their own.
        found = ["{{jobs}}"]
    yield from (name.replace("{{", "{").replace("}}", "}") for name in found)


def test_each_kind_of_key_is_backed_up_or_declared_a_cache():
    folders = "libs", "services", "gateway/roundhouse_gateway"
    sources = (path.read_text() for folder in folders for path in (ROOT / folder).rglob("*.py"))
    names = {name for source in sources for name in key_names(source)} - CHANNELS | {ANSWER_CACHE}

    assert {name for name in names if kind_of(name) is None} == set()
    assert set(map(kind_of, names)) == set(KINDS)


@pytest.mark.parametrize(
    "source",
    [
        'keys.prefixed("trophies")',
        'keys.partitioned(account_stream(player).partition, f"trophies:{player}")',
        'f"{settings.prefix}:trophies:{player}"',
    ],
)
def test_a_key_without_a_policy_is_noticed(source):
    assert [kind_of(name) for name in key_names(source)] == [None]
