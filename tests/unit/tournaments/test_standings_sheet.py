from fractions import Fraction

from roundhouse_tournaments.scoring import RankedEntrant
from roundhouse_tournaments.sheets import standings_csv


def test_further_columns_follow_the_others_and_their_text_stays_text():
    lines = [RankedEntrant("e1", 1, Fraction(5), 1, ()), RankedEntrant("e2", 2, Fraction(3), 1, ())]
    extra = {"division": {"e1": "=A1", "e2": "1"}, "group": {"e1": 2}, "penalty": {"e2": Fraction(1, 3)}}
    sheet = standings_csv(lines, {"e1": "Ana", "e2": "Bo"}, [], (), extra).decode("utf-8-sig").splitlines()
    assert [row.split(",")[6:] for row in sheet] == [
        ['"status"', '"division"', '"group"', '"penalty"'],
        ['""', '"\'=A1"', "2", '""'],
        ['""', '"1"', '""', "0.3333"],
    ]
