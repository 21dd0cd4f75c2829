"""A client translates by key, so a key must mean one sentence, with the same gaps, wherever it is used."""

import ast
from collections import defaultdict
from pathlib import Path
from string import Formatter

import pytest

from roundhouse_events import errors
from roundhouse_events.play.words import Refusal
from roundhouse_operations.title import TITLE
from roundhouse_proto.rail.v1 import events_pb2

ROOT = Path(__file__).resolve().parents[1]
REFUSALS = {
    name for name, kind in vars(errors).items() if isinstance(kind, type) and issubclass(kind, Refusal)
}


@pytest.fixture(scope="module")
def sentences():
    """Each use in the source, as its key, its template and the names of its arguments."""
    found = []
    for path in (
        path for folder in ("libs", "services", "gateway") for path in (ROOT / folder).rglob("*.py")
    ):
        for call in ast.walk(ast.parse(path.read_text())):
            name = getattr(getattr(call, "func", None), "id", None)
            if name in {"Words", *REFUSALS} and all(isinstance(part, ast.Constant) for part in call.args):
                key, template = (part.value for part in call.args)
                found.append(
                    (key if name == "Words" else f"refusal.{key}", template, {k.arg for k in call.keywords})
                )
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

    assert TITLE.describe(event).english(["Anna"]).endswith(".")
