"""All that the server and the interface say has its Portuguese. These tests need no browser."""

import json
import re
from collections import Counter

import pytest

import roundhouse
from roundhouse.bots import bot
from roundhouse.titles import load_title
from roundhouse_civilization.rules.components import LEADERS, NAMES
from roundhouse_kernel.messages import Term, Words
from roundhouse_kernel.titles import registry
from roundhouse_proto.rail.v1 import view_pb2
from roundhouse_rail.state import Step
from roundhouse_rail.terms import colour_term
from tests.support.sentences import ROOT, SHARED, by_owner, in_source

SOURCE = ROOT / "gateway/web/src"
FILES = sorted((SOURCE / "i18n/pt").rglob("*.json"))
STRING = r"""("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`)"""
PAIR = re.compile(rf"""[\w"]:\s*\[\s*{STRING},\s*{STRING},?\s*\]""")


def entries(folder, part=None):
    files = (json.loads(path.read_text()) for path in FILES if path.parent.name == folder)
    return [pair for file in files for pair in (file[part] if part else file).items()]


# By package, the titles in this repository.
TITLES = {each.name: each.name.removeprefix("roundhouse_t") for each in ROOT.glob("titles/roundhouse_*")}
OWN = {package: registry()[title].translations["pt"] for package, title in TITLES.items()}
# The client merges all of these, so no two may share a key.
TABLES = {
    "phrases": entries("phrases") + [pair for own in OWN.values() for pair in own["phrases"].items()],
    "names": entries("components", "names") + [pair for own in OWN.values() for pair in own["terms"].items()],
    "texts": entries("components", "texts"),
}
PHRASES, PORTUGUESE_NAMES, TEXTS = map(dict, TABLES.values())


def gaps(template):
    return set(re.findall(r"\{(\w+)\}", template))


@pytest.fixture(scope="module")
def english():
    return {key: template for key, template, _ in in_source()}


def translated_and_said(owner):
    """A sentence that shared code says belongs to shared code, even if a title says it too."""
    said = {key: template for key, template, _ in by_owner()[owner]}
    if owner == SHARED:
        return dict(entries("phrases")), said
    shared = {key for key, _, _ in by_owner()[SHARED]}
    return OWN[owner]["phrases"], {key: said[key] for key in said.keys() - shared}


@pytest.mark.parametrize("owner", [SHARED, *sorted(TITLES)])
def test_every_sentence_is_translated_by_its_owner(owner):
    translated, said = translated_and_said(owner)

    assert said
    assert {key: template for key, template in said.items() if not translated.get(key)} == {}


@pytest.mark.parametrize("owner", [SHARED, *sorted(TITLES)])
def test_no_translation_is_left_over(owner):
    translated, said = translated_and_said(owner)

    assert translated.keys() - said.keys() == set()


def test_a_translation_has_as_many_sums_of_money_as_its_sentence(english):
    both = english.keys() & PHRASES.keys()

    assert [key for key in both if PHRASES[key].count("$") != english[key].count("$")] == []


@pytest.mark.parametrize("package", sorted(TITLES))
def test_a_title_s_words_state_the_same_figures_in_both_languages(package):
    translated, said = translated_and_said(package)

    for key in said.keys() & translated.keys():
        assert sorted(re.findall(r"\d+", translated[key])) == sorted(re.findall(r"\d+", said[key])), key


def test_a_translation_has_the_gaps_of_its_sentence(english):
    differences = {
        key: (gaps(PHRASES[key]) - gaps(english[key]), gaps(english[key]) - gaps(PHRASES[key]))
        for key in english.keys() & PHRASES.keys()
        if gaps(PHRASES[key]) != gaps(english[key])
    }

    # These reasons are the JSON parser's own, which speaks only English.
    assert differences == {
        "refusal.not_json": (set(), {"reason"}),
        "refusal.position_not_json": (set(), {"reason"}),
    }


@pytest.mark.parametrize("table", TABLES)
def test_nothing_is_translated_twice(table):
    assert [key for key, count in Counter(key for key, _ in TABLES[table]).items() if count > 1] == []


def test_the_client_loads_every_file():
    imported = re.findall(r'from "\./(.+\.json)"', (SOURCE / "i18n/pt/index.ts").read_text())

    assert sorted(imported) == sorted(f"{path.parent.name}/{path.name}" for path in FILES)


def test_every_component_and_term_has_its_name_and_no_other_has():
    boards = [registry()[title].board for title in TITLES.values()]
    colours = {hex.printed.colour for board in boards for hex in board.hexes.values()} | {"green", "brown"}
    rail = {*(f"step.{step}" for step in Step), *(colour_term(colour).id for colour in colours)}
    rail |= {f"terrain.{kind}" for board in boards for hex in board.hexes.values() for kind in hex.terrain}
    peoples = {f"{leader}.civilization" for leader in LEADERS}

    assert dict(entries("components", "names")).keys() == NAMES.keys() | peoples | rail


def test_the_titles_name_their_own_markers_and_steps():
    steps = {name.lower().replace("_", ".", 1) for name, number in view_pb2.Step.items() if number}
    markers = {marker for title in TITLES.values() for marker in registry()[title].board.markers}

    assert {term for own in OWN.values() for term in own["terms"]} == (
        steps - {f"step.{step}" for step in Step} | markers | {f"{marker}_token" for marker in markers}
    )


def test_every_text_is_translated_with_its_figures():
    printed = load_title("civilization").title.components()
    lists = (items for field, items in printed.ListFields() if field.message_type)
    texts = {item.id: item.text for items in lists for item in items if hasattr(item, "text")}

    assert TEXTS.keys() == texts.keys()
    for id, text in texts.items():
        assert sorted(re.findall(r"\d+", TEXTS[id])) == sorted(re.findall(r"\d+", text)), id


def assert_resolves(words):
    assert gaps(PHRASES[words.key]) <= words.arguments.keys(), words
    for value in words.arguments.values():
        if isinstance(value, Words):
            assert_resolves(value)
        elif isinstance(value, Term):
            assert value.id in PORTUGUESE_NAMES, words
        elif isinstance(value, str):
            # Initials, hexes and coordinates read alike everywhere. A word would stay English.
            assert not re.search("[a-z]{2}", value), words


@pytest.mark.parametrize(
    ("title", "players", "strategy"),
    [
        ("1882", 4, "standard"),
        ("1882", 3, "random"),
        ("1830", 4, "random"),
        ("1889", 4, "random"),
        ("civilization", 5, "random"),
    ],
)
def test_every_label_refusal_and_log_line_of_a_game_resolves(title, players, strategy):
    game, player = roundhouse.new_game(title, players, seed=7), bot(strategy, seed=7)
    said, made = [], []
    while not game.finished and len(made) < 500:
        view = game.view(game.next_seat)
        said += [move._label for move in view.moves[:20]]
        if made:
            try:
                game.copy().play(made[len(made) // 2].message)
            except roundhouse.Refusal as refusal:
                said.append(refusal.words)
        made.append(player.choose(view))
        game.play(made[-1])
    said += [
        load_title(title).title.describe(event) for batch in game._table.batches for event in batch.events
    ]

    assert len({words.key for words in said if words}) > 40
    for words in filter(None, said):
        assert_resolves(words)


def phrases_in(message):
    if message.DESCRIPTOR.name == "Phrase":
        yield message
    for field, value in message.ListFields():
        if field.message_type and not field.message_type.GetOptions().map_entry:
            for part in value if field.is_repeated else [value]:
                yield from phrases_in(part)


@pytest.mark.parametrize("title", sorted(TITLES.values()))
def test_every_note_on_a_title_s_components_resolves(title):
    phrases = list(phrases_in(load_title(title).title.components()))

    assert len(phrases) > 20
    for phrase in phrases:
        assert gaps(PHRASES[phrase.key]) <= {argument.name for argument in phrase.arguments}, phrase
        assert {argument.term for argument in phrase.arguments if argument.term} <= PORTUGUESE_NAMES.keys()


def test_the_interface_has_the_same_gaps_in_both_languages():
    pairs = [
        (path.name, *pair)
        for path in SOURCE.rglob("*.ts*")
        for body in re.findall(r"catalogue\(\{(.*?)\}\);", path.read_text(), re.DOTALL)
        for pair in PAIR.findall(body)
    ]

    assert len(pairs) > 300
    assert [pair for pair in pairs if gaps(pair[1]) != gaps(pair[2])] == []


def test_the_guided_round_states_the_same_figures_in_both_languages():
    steps = json.loads(registry()["1882"].walkthrough)["steps"]
    pairs = [(step[part]["en"], step[part]["pt"]) for step in steps for part in ("heading", "why", "task")]
    english, portuguese = (
        [re.findall(r"\$?\d+", text) for text in side] for side in zip(*pairs, strict=True)
    )

    assert any(english)
    assert portuguese == english
