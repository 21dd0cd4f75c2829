import pytest

from roundhouse_civilization.rules.log_lines import describe
from roundhouse_proto.civilization.v1 import events_pb2 as events
from tests.support.civilization.tables import table

KINDS = {field.message_type.name for field in events.Event.DESCRIPTOR.fields}
SAMPLES = {events.DialTurned: {"icon": "districts"}, events.DieRolled: {"purpose": "attack"}}


@pytest.mark.parametrize("kind", sorted(KINDS - {"PlansChanged"}))
def test_every_event_but_the_plans_has_a_line(kind):
    event = getattr(events, kind)

    line = describe(event(**SAMPLES.get(event, {})))

    assert line.key.startswith("log.civ.")
    assert line.english().endswith(".")


@pytest.mark.parametrize(
    ("event", "line"),
    [
        (events.CardResolving(seat=1, card="iron_working", slot=4), "Ben resolves Iron Working at slot 4."),
        (events.TradeChanged(card="pottery", change=-2), "Anna gives up 2 trade from Pottery."),
        (events.BarbarianMoved(letter="C", space={}), "Barbarian C comes to (0, 0)."),
        (events.GovernmentChosen(position=0, government="republic"), "Anna adopts Republic."),
        (
            events.CombatBegan(
                combat={"army": {"seat": 1}, "target": "city", "defender": 0, "space": {"q": 2}}
            ),
            "Ben attacks the city of Anna on (2, 0).",
        ),
        (
            events.DiplomacyTaken(seat=1, diplomacy={"card": "open_borders", "giver": 0}),
            "Ben takes Open Borders from Anna.",
        ),
    ],
)
def test_a_line_names_players_components_and_spaces(event, line):
    assert describe(event).english(["Anna", "Ben"]) == line


def test_a_card_is_named_as_it_lay_before_the_row_moved():
    game = table({"row": ["early_empire"]}).card("culture").done()

    assert [describe(event).english(["Anna", "Ben"]) for event in game.events(events.CardReset)] == [
        "Anna resets Early Empire."
    ]
