import csv
import io
from fractions import Fraction

import pytest

from roundhouse_proto.api.v1.tournaments_pb2 import PreviewSheetRequest
from roundhouse_tournaments.scoring import RankedEntrant, TieBreak
from roundhouse_tournaments.sheets import Roster, open_sheet, preview, standings_csv


def exported(name):
    row = RankedEntrant("e1", 1, Fraction(10, 3), 2, (Fraction(-1),))
    return standings_csv([row], {"e1": name}, [TieBreak.HEAD_TO_HEAD])


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", " =1"])
def test_a_name_like_a_formula_stays_text_and_figures_stay_figures(name):
    assert list(csv.reader(io.StringIO(exported(name).decode("utf-8-sig"), newline=""))) == [
        ["rank", "name", "points", "games", "head_to_head", "final_place", "entrant", "status"],
        ["1", f"'{name}", "3.3333", "2", "-1", "", "e1", ""],
    ]


@pytest.mark.parametrize("name", ["=1+1", 'Zoë "Z", Jr; 李'])
def test_one_events_standings_can_be_the_next_ones_entrants(name):
    sheet = preview(open_sheet(PreviewSheetRequest(file=exported(name))), Roster())

    assert [row.newcomer.guest for row in sheet.entrants] == [name]
