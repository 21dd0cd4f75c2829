import csv
import io
from fractions import Fraction

import pytest

from roundhouse_kernel.messages import Refusal
from roundhouse_tournaments.scoring import RankedEntrant, TieBreak
from roundhouse_tournaments.sheets import read_entrants, standings_csv

CLEAN = 'Name,Player id,Bot\n"Brontë, Anna",p1,\nBen,,standard\n'
SEMICOLONS = "Name;Player id;Bot\nBrontë, Anna;p1;\nBen;;standard\n"


def read(data):
    return [(row.name, row.player, row.bot) for row in read_entrants(data)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        SEMICOLONS,
        SEMICOLONS.replace(";", "\t"),
        f"sep=;\n{SEMICOLONS}",
        f"Spring Open,,\nPlayer\n,,\n\n{CLEAN},,\n\n",
        CLEAN + CLEAN,
        f"```csv\n{CLEAN}```\n",
        ' BOT ,Club,player_id,Full Name\n,x,p1, "Brontë,  Anna"\nStandard,y,,Ben ',
        'First name,Surname,Player,Bot\n"Brontë,",Anna,p1\nBen,,,standard',
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(text, encoding):
    assert read(text.encode(encoding)) == [("Brontë, Anna", "p1", ""), ("Ben", "", "standard")]


def test_a_username_is_enough_to_enter_an_account():
    assert [(row.name, row.username) for row in read_entrants(b"User name\nanna")] == [("anna", "anna")]


def test_a_column_headed_player_holds_names_when_no_other_does():
    assert read(b"Player\n007\nTRUE\n") == [("007", "", ""), ("TRUE", "", "")]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "No column is headed Name"),
        (b"Anna\nBen\n", "No column is headed Name"),
        (b"Name\n\n", "no entrants"),
        (b"Name,Name\nAnna,Ben", "Two columns"),
        (b"Name,Bot\nAnna,\n,random", "Line 3 has no name"),
        (b"Name\nSmith, Anna", "Line 2 has more cells"),
        (b'Name\n"Anna\nBen\n', "line 2 does not end"),
        (b"Name,Club\nAnna,x\nanna,y", "Lines 2 and 3"),
        (b"Name,Player id\nAnna,p1\nBen,p1", "Lines 2 and 3"),
        (b"PK\x03\x04", "Save the sheet as CSV"),
        pytest.param(b"x" * (2 * 2**20 + 1), "larger than the limit", id="large"),
    ],
)
def test_an_unclear_sheet_is_refused_with_the_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_entrants(data)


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
    assert read(exported(name)) == [(name, "", "")]
