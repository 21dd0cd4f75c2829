"""A client translates by key, so a key must mean one sentence, with the same gaps, wherever it is used."""

from collections import defaultdict
from string import Formatter

import pytest

from roundhouse.titles import load_title
from roundhouse_proto.rail.v1 import events_pb2
from tests.support.sentences import in_source


@pytest.fixture(scope="module")
def sentences():
    found = in_source()
    assert len(found) > 200
    return found


def test_a_key_has_one_template(sentences):
    templates = defaultdict(set)
    for key, template, _ in sentences:
        templates[key].add(template)

    assert {key: several for key, several in templates.items() if len(several) > 1} == {}


def test_every_gap_of_a_label_or_refusal_is_filled(sentences):
    for key, template, arguments in sentences:
        # Log lines and Civilization's picks are filled in from what they are about.
        if not key.startswith(("log.", "civ.pick.")):
            assert {gap for _, gap, _, _ in Formatter().parse(template) if gap} <= arguments, key


@pytest.mark.parametrize("kind", list(events_pb2.Event.DESCRIPTOR.fields), ids=lambda kind: kind.name)
def test_every_kind_of_event_of_1882_has_a_line(kind):
    event = getattr(events_pb2, kind.message_type.name)(
        **{f.name: 1 for f in kind.message_type.fields if f.enum_type}
    )

    assert load_title("1882").title.describe(event).english(["Anna"]).endswith(".")
