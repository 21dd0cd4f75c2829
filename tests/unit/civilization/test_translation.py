"""A client can show every sentence in another language, from keys, ids and the components alone."""

import re
from collections import defaultdict

import pytest

import roundhouse
from roundhouse_civilization.rules import task_runner
from roundhouse_civilization.rules.components import LEADERS
from roundhouse_civilization.rules.deciding import RULES
from roundhouse_civilization.rules.title import TITLE
from roundhouse_kernel import wire
from roundhouse_kernel.messages import Refusal, Words
from roundhouse_proto.civilization.v1 import moves_pb2 as moves
from tests.support.civilization.tables import table

COMPONENTS = TITLE.components()
PRINTED = [
    one
    for field, listed in COMPONENTS.ListFields()
    if field.message_type and "name" in field.message_type.fields_by_name
    for one in listed
]
NAMES = {one.id: one.name for one in PRINTED}
NO_LANGUAGE = re.compile(r"[-0-9, ()]+|[A-K]")
"""Arguments that need no translation: spaces, tile numbers, a tile's side and a barbarian's letter."""
ID_FIELDS = {
    *("agenda", "card", "city_state", "city_states", "claims", "component", "district", "government", "icon"),
    *(
        "leader",
        "leaders",
        "natural_wonder",
        "natural_wonders",
        "next_events",
        "resource",
        "resources",
        "source",
    ),
    *("target", "terrain", "type", "used", "victory_cards", "wonder", "wonders"),
}


def check_phrase(phrase):
    for argument in phrase.arguments:
        match argument.WhichOneof("value"):
            case "text":
                assert NO_LANGUAGE.fullmatch(argument.text), phrase
            case "term":
                assert NAMES[argument.term] == argument.english, phrase
            case "phrase":
                check_phrase(argument.phrase)


def check_ids(message):
    for field, value in message.ListFields():
        values = value if field.is_repeated else [value]
        if field.message_type:
            for inner in values:
                check_ids(inner)
        elif field.name in ID_FIELDS:
            assert set(values) <= {"", *NAMES}, message


def test_an_id_has_one_name_and_one_text():
    said = defaultdict(set)
    for one in PRINTED:
        assert one.name and one.text, one.id
        said[one.id].add((one.name, one.text))

    assert {id for id, several in said.items() if len(several) > 1} == set()
    assert {icon for section in COMPONENTS.event_dial for icon in section.icons} <= said.keys()


def check_game(seed, rounds):
    leaders = [list(LEADERS)[(5 * seed + seat) % len(LEADERS)] for seat in range(5)]
    game = roundhouse.new_game("civilization", 5, seed=seed, round_limit=rounds, leaders=leaders)
    bot, state = roundhouse.bot(("standard", "random")[seed % 3 == 2], seed=seed), game._table.state
    while not game.finished:
        view = game.view(game.next_seat)
        for words in (task_runner.prompt(state), *(choice.label for choice in RULES.moves(state, view.seat))):
            check_phrase(words.phrase())
        check_ids(view.state.decision.about)
        game.play(bot.choose(view))
    check_ids(game.view().state)
    for event in (event for batch in game._table.batches for event in batch.events):
        if shown := TITLE.reveal(event, ()):
            check_ids(shown)
            check_phrase(TITLE.describe(shown).phrase())


@pytest.mark.parametrize("seed", range(4))
def test_no_english_travels_in_the_arguments_of_a_self_played_game(seed):
    check_game(seed, rounds=16)


@pytest.mark.long
@pytest.mark.timeout(900)
def test_no_english_travels_in_the_arguments_of_many_long_games():
    for seed in range(4, 34):
        check_game(seed, rounds=50)


def test_a_refused_move_carries_the_question_as_a_phrase_between_services():
    with pytest.raises(Refusal) as refused:
        RULES.decide(table().state, 0, moves.Done())

    arrived = wire.read_refusal(wire.write_refusal(refused.value))

    assert arrived.words.phrase().arguments[0].phrase.key == "civ.ask.choose_card"
    assert str(arrived).endswith("decision: Choose a focus card.")


def test_a_refused_scenario_names_its_obstacle_by_id():
    with pytest.raises(Refusal) as refused:
        table({"tokens": ["1,0"]}, spaces=[{"at": ["1,0"], "city_state": "seoul"}])

    arrived = wire.read_refusal(wire.write_refusal(refused.value))

    assert arrived.words.phrase().arguments[1].term == "city_state"
    assert str(arrived).endswith("with this: city-state.")


def test_braces_in_a_nested_phrase_stay_text_between_services():
    refusal = Refusal("outer", "No: {why}", why=Words("inner", "{name} has left.", name="{0.x}"))

    arrived = wire.read_refusal(wire.write_refusal(refusal))

    assert (str(arrived), arrived.words.phrase()) == ("No: {0.x} has left.", refusal.words.phrase())
