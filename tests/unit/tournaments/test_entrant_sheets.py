import csv
import io

import pytest

from roundhouse_kernel.messages import Refusal
from roundhouse_proto.api.v1 import tournaments_pb2 as api
from roundhouse_proto.tournaments.v1.tournament_pb2 import Entrant
from roundhouse_tournaments.sheets import Roster, links_csv, open_sheet, preview
from tests.support.tournaments.sheets import forms_export

CLEAN = 'Name,Player id,Bot\n"Brontë, Anna",p1,\nBen,,standard\nZoë,,\n'
SEMICOLONS = "Name;Player id;Bot\nBrontë, Anna;p1;\nBen;;standard\nZoë;;\n"
SERVER = {"players": {"p1": "p1"}, "usernames": {"cleo": "p2", "anna": "p1"}, "bots": ["standard"]}


def read(sheet, answers=None, entrants=(), divisions=(), **options):
    given = {"file" if isinstance(sheet, bytes) else "text": sheet}
    request = api.PreviewSheetRequest(**given, answers=answers, **options)
    return preview(open_sheet(request), Roster(entrants, divisions, **SERVER))


def who(sheet):
    return [getattr(row.newcomer, row.newcomer.WhichOneof("who")) for row in sheet.entrants]


def asked(sheet):
    return [question.id for question in sheet.questions if not question.answer]


def left_out(sheet):
    return {row.line: row.text for row in sheet.left_out}


def divisions(sheet):
    return [(row.name, row.newcomer.division) for row in sheet.entrants]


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
        ' BOT ,Club,player_id,Full Name\n,x,p1, "Brontë,  Anna"\nStandard,y,,Ben \nno,,,Zoë',
        'First name,Surname,Player,Bot\n"Brontë,",Anna,p1\nBen,,,standard\nZoë',
        "|Name|Player id|Bot|\n|---|---|---|\n| Brontë, Anna | p1 | |\n| Ben | | standard |\n| Zoë | | |",
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(text, encoding):
    sheet = read(text.encode(encoding))

    assert [row.name for row in sheet.entrants] == ["Brontë, Anna", "Ben", "Zoë"]
    assert who(sheet) == ["p1", "standard", "Zoë"]
    assert [(each.id, each.presumed) for each in sheet.questions] == [("encoding", "cp1252")] * (
        encoding == "cp1252"
    )


@pytest.mark.parametrize(
    "text",
    [
        "Ana Sá\nBen\n",
        "Ana Sá,,\nBen,,\n",
        "1,Ana Sá,ana@example.org\n2,Ben,ben@example.org\n3,,\n",
        "1. Ana Sá\n2. Ben\n3.\n",
        "- Ana Sá\n- Ben\n",
        "N.º;Nome;Clube\n1;Ana Sá;Porto\n2;Ben;\n3;;\n4;;\n",
        "#,Name,Paid\n1,Ana Sá,TRUE\n2,Ben,FALSE\n3,,FALSE\n4,TBD,FALSE\n5,#N/A,FALSE\n",
        "Nome,Apelido\nAna,Sá\nBen,\n",
        "Name,Surname\nAna Sá,Sá\nBen,\n",
        "Team name,What is your name? (in full)\nReds,Ana Sá\nBlues,Ben\n",
        "Name,18xx.games username\nAna Sá,anna\nBen,cleo\n",
        "Name\n\x1b[32mAna Sá\x1b[0m\nBen",
        pytest.param(f"Name,Notes\nAna Sá,{'1 ' * 60_000}x\nBen,", id="long cell"),
        "Player\nAna Sá\nBen\n",
        "Name,Club,City,Fee\nAna Sá,,,2741.00\nBen,,,2741.00\nTotal,,,5482.00\n",
        "No,Name\n1,Ana Sá\n2,Ben\nTotal,2\n",
        "Name\nA\x07na\x0bSa\u0301\n\u202eB\u200ben\x00\n",
    ],
)
def test_an_ordinary_sheet_is_read_without_a_question(text):
    sheet = read(text)

    assert (who(sheet), asked(sheet)) == (["Ana Sá", "Ben"], [])


@pytest.mark.parametrize(
    "name",
    ["007", "Bot", "Divya Rao", "Div Patel", "Sum Ting", "Conceição", "=Ben", "李", "Ben 🚂", "J. Totaro"],
)
def test_an_unusual_name_is_still_a_name(name):
    assert who(read(f"Anna\n{name}\nCleo")) == ["Anna", name, "Cleo"]


def test_of_two_answers_to_a_form_the_later_counts():
    sheet = read(forms_export([("Anna", "A"), ("Ben", "A"), ("Cleo", "B"), ("Anna", "B")]))

    assert divisions(sheet) == [("Ben", "A"), ("Cleo", "B"), ("Anna", "B")]
    assert (left_out(sheet), asked(sheet)) == ({2: "Sent again on line 5"}, [])
    assert [(each.heading, each.role) for each in sheet.columns if each.role] == [
        ("Your name", api.COLUMN_ROLE_NAME),
        ("Division", api.COLUMN_ROLE_DIVISION),
    ]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Name,Club\nAnna,x\nanna,y", ["Anna", "anna"]),
        ("Timestamp,Email,Name\n1,a@x.org,Anna\n2,b@x.org,anna", ["Anna", "anna"]),
        (
            "Carimbo de data/hora,Endereço de email,O seu nome\n1,a@x.org,Ana Sa\n2,a@x.org,Ana Sá",
            ["Ana Sa", "Ana Sá"],
        ),
    ],
)
def test_two_rows_that_may_be_one_person_are_asked_about(text, names):
    assert (who(read(text)), asked(read(text))) == ([], ["repeat-3"])
    for answer, kept in {"earlier": names[:1], "later": names[1:], "both": names}.items():
        assert who(read(text, {"repeat-3": answer})) == kept


def test_labels_give_divisions_and_a_waiting_list_is_asked_about():
    text = "Name,Club\nDivision A,\nAnna,x\nDivisão B:,\nBen,y\nWaitlist,\nCleo,z\nDev,\nTotal,4\n"

    sheet = read(text, divisions=["Division A"])

    assert divisions(sheet) == [("Anna", "Division A"), ("Ben", "B")]
    assert (list(left_out(sheet)), asked(sheet)) == ([2, 4, 6, 9], ["section-6"])
    assert list(left_out(read(text, {"section-6": "skip"}))) == [2, 4, 6, 7, 8, 9]
    assert who(read(text, {"section-6": "enter"})) == ["Anna", "Ben", "Cleo", "Dev"]


def test_a_division_has_one_spelling():
    sheet = read("Name,Which division do you want?\nAnna,a\nBen,Division A\nCleo,", divisions=["A"])

    assert divisions(sheet) == [("Anna", "A"), ("Ben", "A"), ("Cleo", "")]


@pytest.mark.parametrize(
    "row",
    [
        "5482.00,x,y",
        "2026-03-01,x,y",
        "dev@example.org,x,y",
        "Note: fees are due,x,y",
        "Average,x,y",
        "Total fees paid,x,y",
        "JoÃ£o,x,y",
        "?ukasz,x,y",
        "£ukasz,x,y",
        "Dev,x,Waitlist",
        "Nachrücker,,",
    ],
)
def test_a_doubtful_row_is_entered_only_on_the_organisers_word(row):
    text = f"Name,Club,City\nAnna,x,y\nBen,x,y\nCleo,x,y\n{row}"

    assert (len(read(text).entrants), asked(read(text))) == (3, ["row-5"])
    assert who(read(text, {"row-5": "enter"}))[3:] == [row.split(",")[0]]
    assert list(left_out(read(text, {"row-5": "skip"}))) == [5]


@pytest.mark.parametrize("first", ["Spring Open 2026", "Teilnehmer"])
def test_a_first_row_that_may_be_a_heading_is_asked_about(first):
    assert asked(read(f"{first}\nAnna Lee\nBen Orr\nCleo Day")) == ["row-1"]


@pytest.mark.parametrize(
    ("text", "question", "answer", "names"),
    [
        ("Anna,Lee\nBen,Orr", "names", "1+2", ["Anna Lee", "Ben Orr"]),
        ("Email,Called\na@x.org,Anna", "names", "2", ["Anna"]),
        ("Pelaaja,Maksu\nAnna,5\nBen,5", "names", "1", ["Anna", "Ben"]),
        ("Name,Called\n,Anna", "names", "2", ["Anna"]),
        ("Name,Name\nAnna,Ben", "column-1", "2", ["Ben"]),
        ("Name\nSmith, Anna\nOrr, Ben", "extra-cells", "join", ["Smith, Anna", "Orr, Ben"]),
        ("Name\nAnna, paid", "extra-cells", "drop", ["Anna"]),
        ("Name,Username\nAnna,anna\nBen,ben1830", "usernames", "ignore", ["Anna", "Ben"]),
        ("User name\nanna\nben1830", "usernames", "names", ["anna", "ben1830"]),
        ("User name\nanna", "usernames", "accounts", ["p1"]),
        ("Name,Player id\nAnna,17", "players", "ignore", ["Anna"]),
        ("Name,Bot\nFiller,genius", "fault-2", "skip", []),
        (f"Name,Division\nAnna,{'x' * 41}", "fault-2", "skip", []),
        (f"Name\n{'x' * 65}", "row-2", "skip", []),
    ],
)
def test_nobody_is_entered_while_a_question_about_them_is_open(text, question, answer, names):
    before, after = read(text), read(text, {question: answer})

    assert (who(before), asked(before)) == ([], [question])
    assert (who(after), asked(after)) == (names, [])


def test_usernames_are_presumed_to_be_this_servers_only_if_all_exist():
    assert read("Name,Username\nBen,\nCleo,cleo").questions[0].presumed == "accounts"
    assert read("Name,Username\nBen,ben1830\nCleo,cleo").questions[0].presumed == ""


def test_chosen_columns_override_headings_and_need_no_question():
    text = "Name,Username,Nick,Login,Tier\nAnna,anna,Ace,,1\nCleo,x,Bee,cleo,2"
    choices = [
        {"column": "nick", "role": api.COLUMN_ROLE_NAME},
        {"column": "Login", "role": api.COLUMN_ROLE_USERNAME},
        {"column": "5", "role": api.COLUMN_ROLE_DIVISION},
    ]

    sheet = read(text, columns=choices)

    assert (who(sheet), divisions(sheet), asked(sheet)) == (["Ace", "p2"], [("Ace", "1"), ("Bee", "2")], [])
    assert who(read(text, columns=[{"column": "Username"}])) == ["Anna", "Cleo"]


def test_those_entered_already_are_listed_apart_and_not_asked_about():
    entrants = [Entrant(player="p1", name="Anna"), Entrant(player="g", name="1830"), Entrant(bot="standard")]

    sheet = read("Name,Player id,Bot\nAnn,p1,\n1830,,\nX,,standard\nY,,standard\nDev,,", entrants=entrants)

    assert [row.line for row in sheet.already_entered] == [2, 3, 4]
    assert (who(sheet), asked(sheet)) == (["standard", "Dev"], [])


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Łukasz Żółć", "cp1250"), ("Jiří Dvořák", "cp1250"), ("Иван Петров", "cp1251"), ("山田太郎", "cp932")],
)
def test_a_regional_encoding_is_read_and_asked_about(name, encoding):
    file = f"Name,Club\r\n{name},Oslo\r\nAnna,\r\n".encode(encoding)

    sheet = read(file)

    [question] = sheet.questions
    assert (who(sheet), sheet.encoding, question.presumed) == ([name, "Anna"], encoding, "")
    assert question.options[0].text == f"{', '.join(name.split())} ({encoding})"
    for settled in read(file, {"encoding": encoding}), read(file, encoding=encoding):
        assert (who(settled), asked(settled)) == ([name, "Anna"], [])


def test_windows_1252_is_not_presumed_where_it_gives_no_names():
    file = "Name\n山田太郎".encode("cp932")

    assert read(file, {"encoding": "cp1252"}).questions[0].presumed == ""


def test_another_answer_reads_the_file_again():
    assert who(read("Name\nHélène".encode("cp1252"), {"encoding": "cp1252"})) == ["Hélène"]
    assert who(read("Name\nHélène".encode("cp1252"), {"encoding": "cp1250"})) == ["Hélčne"]


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        (b"", {}, "no entrants"),
        (b"Name\n\n", {}, "no entrants"),
        (b'Name\n"Anna\nBen\n', {}, "line 2 does not end"),
        (b"PK\x03\x04", {}, "Save the sheet as CSV"),
        (b"Zo\xeb", {"encoding": "utf-8"}, "not text in utf-8"),
        (b"Anna", {"encoding": "zip"}, "no encoding zip"),
        (b"Name\nAnna", {"columns": [{"column": "Nome"}]}, "No one column is called 'Nome'"),
        (b"Name\nAnna", {"columns": [{"column": "1"}]}, "has any names"),
        (b"Name,Division\n,A", {}, "has any names"),
        (b"Name\n1830", {"answers": {"row-2": "yes"}}, "one of: enter, skip"),
        pytest.param(b"x" * (2 * 2**20 + 1), {}, "larger than the limit", id="large"),
        pytest.param("x\n" * 20_001, {}, "20000 rows", id="long"),
        pytest.param("x," * 201, {}, "200 columns", id="wide"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_cause(data, options, cause):
    with pytest.raises(Refusal, match=cause):
        read(data, **options)


def test_a_sheet_of_links_runs_no_formula_and_has_only_guests():
    guest = api.Admission(entrant=Entrant(name="=1+1", division="-A"), token="t")

    file = links_csv("https://example.org/tournaments/1", [guest, api.Admission(entrant=Entrant(bot="x"))])

    assert list(csv.reader(io.StringIO(file.decode("utf-8-sig")))) == [
        ["name", "division", "link"],
        ["'=1+1", "'-A", "https://example.org/tournaments/1#guest=t"],
    ]
