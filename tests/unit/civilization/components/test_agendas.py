import pytest

from roundhouse_proto.civilization.v1 import events_pb2 as events
from tests.support.civilization.situations import attacking, city_state, combat, land
from tests.support.civilization.tables import at, table

component = pytest.mark.component

TOWNS = ["3,0", "0,3", "-3,3", "-3,0", "0,-3", "3,-3", "6,0"]
SHORE = [f"{q},{6 - q}" for q in range(7)] + [f"{-q},{q - 6}" for q in range(7)]
"""Fourteen edge spaces."""
FORTS = [{"at": TOWNS[:2], "fort": True}]
NATURE = [{"at": ["1,0"], "natural_wonder": "pantanal"}, {"at": ["2,0"], "natural_wonder": "gobustan"}]
STATES = [city_state("kabul", TOWNS[0]), city_state("akkad", TOWNS[1])]
DISTRICTS = ["campus", "commercial_hub", "encampment", "industrial_zone", "theater_square"]


def having(spaces=(), **player):
    return {"player": player, "spaces": list(spaces)}


def wonders(*ids):
    return {"player": {"cities": TOWNS[: len(ids)]}, "wonders": dict(zip(ids, TOWNS, strict=False))}


def islands(tiles, immature=0):
    """A city on each tile named, alone on its island. The capital is not mature."""
    sites = [f"{10 + 3 * number},0" for number in range(len(tiles))]
    spaces = [{"at": [site], "tile": tile} for site, tile in zip(sites, tiles, strict=True)]
    return having([*spaces, *(land("grassland", f"{at(s)[0]},1") for s in sites[:immature])], cities=sites)


def holding_diplomacy(*givers):
    cards = [
        {"card": card, "giver": giver} for card, giver in zip(("embassy", "joint_war"), givers, strict=True)
    ]
    return having(STATES, diplomacy=[*cards, {"card": "kabul"}, {"card": "akkad"}])


def districts(count):
    return having(districts=dict(zip(DISTRICTS[:count], SHORE, strict=False)), tokens=["1,0"])


# By card and agenda: a position that just meets it, and one that just misses it.
AGENDAS = {
    "fortified": {"fortified": (having(FORTS, cities=TOWNS[:1]), having(FORTS, cities=TOWNS[2:3]))},
    "expeditionary": {"expeditionary": (having(FORTS, cities=TOWNS[:2]), having(FORTS, cities=TOWNS[1:3]))},
    "populous_preservationist": {
        "populous": (islands("aaaaa"), islands("aaaaa", immature=1)),
        "preservationist": (having(NATURE, tokens=["1,0", "2,0"]), having(NATURE, tokens=["1,0"])),
    },
    "warmonger_paranoid": {
        "warmonger": (having(STATES, cities=TOWNS[:2]), having(STATES, cities=TOWNS[1:3])),
        "paranoid": (wonders("petra", "alhambra"), wonders("petra", "kremlin")),
    },
    "civilized_money_grubber": {
        "civilized": (having(cities=TOWNS), having(cities=TOWNS[:6])),
        "money_grubber": (wonders("colossus", "big_ben"), wonders("colossus", "petra")),
    },
    "explorer_aesthetic": {
        "explorer": (having([land("water", "1,0")], tokens=SHORE), having(tokens=SHORE)),
        "aesthetic": (wonders("stonehenge", "taj_mahal"), wonders("stonehenge", "petra")),
    },
    "defensive_devastating": {
        "defensive": (having(reinforced=[*SHORE, "1,0"]), having(reinforced=SHORE, tokens=["1,0"])),
    },
    "technophile_scholarly": {
        "technophile": (
            having(row=["flight", "capitalism", "mass_media"]),
            having(row=["flight", "capitalism", "civil_service"]),
        ),
        "scholarly": (wonders("pyramids", "kremlin"), wonders("pyramids", "petra")),
    },
    "provincial_diversified": {
        "provincial": (islands("abcd"), islands("abcdd", immature=1)),
        "diversified": (wonders("petra", "colossus", "kremlin"), wonders("petra", "colossus", "alhambra")),
    },
    "industrious_progressive": {
        "industrious": (districts(5), districts(4)),
        "progressive": (wonders("petra", "alhambra", "kremlin"), wonders("petra", "alhambra", "colossus")),
    },
    "expansionist_prolific": {
        "expansionist": (islands("abcde"), islands("abcdd")),
        "prolific": (wonders("petra", "colossus"), wonders("petra", "alhambra", "kremlin")),
    },
    "diplomatic_hoarder": {
        "diplomatic": (holding_diplomacy(1, 2), holding_diplomacy(1, 1)),
        "hoarder": (
            having(NATURE, tokens=["1,0"], resources=["oil"] * 4),
            having(NATURE, tokens=["1,0"], resources=["oil"] * 3),
        ),
    },
}


def claims(game, seat=0):
    return set(game.state.players[seat].claims)


def claims_from(card, player, **scenario):
    return claims(table(player, {}, {}, victory_cards=[card], **scenario))


@pytest.mark.parametrize(
    ("card", "met", "missed"),
    [
        pytest.param(card, *positions, id=agenda, marks=component(card))
        for card, agendas in AGENDAS.items()
        for agenda, positions in agendas.items()
    ],
)
def test_a_card_is_claimed_when_an_agenda_is_just_met_and_not_when_it_is_just_missed(card, met, missed):
    assert claims_from(card, **met) == {card}
    assert claims_from(card, **missed) == set()


@component("defensive_devastating")
@pytest.mark.parametrize(("die", "claimed"), [(6, True), (5, False)])
def test_devastating_needs_a_winning_total_of_sixteen(die, claimed):
    scenario = {"wonders": {"alhambra": "0,0"}, "victory_cards": ["defensive_devastating"]}
    game = attacking({"row": ["flight"]}, dice=[die, 1], **scenario)
    assert (combat(game).attack, bool(claims(game))) == (10 + die, claimed)


@component("defensive_devastating")
def test_a_lost_attack_is_not_devastating():
    game = attacking(
        {"row": ["flight"]},
        {"cities": ["2,0"]},
        dice=[6, 6],
        spaces=[land("mountains", "2,0")],
        wonders={"alhambra": "0,0"},
        victory_cards=["defensive_devastating"],
    )
    assert (combat(game).attack, combat(game).won, claims(game)) == (16, False, set())


@component("warmonger_paranoid")
@pytest.mark.parametrize(
    ("rival", "dice", "claimed"),
    [
        ({"capital": "2,0"}, [1, 1], True),
        ({"capital": "2,0"}, [1, 4], False),
        ({"cities": ["2,0"]}, [1, 1], False),
    ],
)
def test_one_beaten_capital_makes_a_warmonger(rival, dice, claimed):
    assert bool(claims(attacking({}, rival, dice=dice, victory_cards=["warmonger_paranoid"]))) == claimed


@component("expansionist_prolific", "provincial_diversified")
@pytest.mark.parametrize(("card", "forts"), [("expansionist_prolific", 5), ("provincial_diversified", 4)])
def test_each_fort_is_a_tile_of_its_own(card, forts):
    sites = [f"{10 + 2 * number},0" for number in range(forts)]
    assert claims_from(card, **having([{"at": sites, "fort": True}], cities=sites)) == {card}
    assert claims_from(card, **having([{"at": sites}], cities=sites)) == set()


@component("fortified", "expeditionary")
def test_a_fort_card_goes_with_the_fort_and_other_claims_stay():
    game = table(
        {"cities": TOWNS[:2]},
        {"armies": ["4,0"]},
        spaces=FORTS,
        wonders={"colossus": TOWNS[0], "big_ben": TOWNS[1]},
        victory_cards=["fortified", "expeditionary", "civilized_money_grubber"],
        turn=1,
        dice=[6, 1],
    )
    assert len(claims(game)) == 3
    game.card("military").space(TOWNS[0])
    assert (claims(game), claims(game, 1)) == ({"fortified", "civilized_money_grubber"}, {"fortified"})
    assert [event.card for event in game.events(events.VictoryLost)] == ["expeditionary"]
