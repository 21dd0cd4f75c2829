"""A new kind of key must be given its fate in roundhouse/storage/key_policies.py."""

import inspect
import re

from roundhouse.storage.key_policies import KINDS, kind_of
from roundhouse_eventstore.keys import Keys, Stream
from tests.support.paths import ROOT

EXAMPLES = {int: 1, str: "x", Stream: Stream("game", "x")}
CHANNELS = {"appended"}


def named_by_keys():
    keys = Keys("prefix")
    for name, member in vars(Keys).items():
        if name.startswith("_") or name in {"prefix", *CHANNELS}:
            continue
        found = getattr(keys, name)
        if not isinstance(member, property):
            found = found(
                *(EXAMPLES[each.annotation] for each in inspect.signature(found).parameters.values())
            )
        yield from (key.removeprefix("prefix:") for key in ([found] if isinstance(found, str) else found))


def named_elsewhere():
    """What follows a prefix in an f-string. The route jobs have a longer prefix of their own."""
    for folder in "libs", "services", "gateway/roundhouse_gateway":
        for path in (ROOT / folder).rglob("*.py"):
            for after in re.findall(r"prefix\}:(\{\{\w+\}\}|\w+)", path.read_text()):
                if not (path.name == "ledger.py" and after.isalpha()) and after not in CHANNELS:
                    yield after.replace("{{", "{").replace("}}", "}")


def test_each_kind_of_key_is_backed_up_or_declared_a_cache():
    names = {*named_by_keys(), *named_elsewhere()}
    assert {name for name in names if kind_of(name) is None} == set()
    assert set(map(kind_of, names)) == set(KINDS)
