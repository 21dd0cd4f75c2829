"""Reads a sheet of entrants in two steps, between which the caller looks up the accounts that it names."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from roundhouse_kernel.messages import Words
from roundhouse_kernel.names import MAX_DIVISION_LENGTH
from roundhouse_proto.api.v1 import tournaments_pb2 as api
from roundhouse_proto.tournaments.v1.tournament_pb2 import Entrant
from roundhouse_tournaments.sheets import accounts, encodings, labels
from roundhouse_tournaments.sheets.cells import sheet_text
from roundhouse_tournaments.sheets.columns import Columns
from roundhouse_tournaments.sheets.entrants import EntrantRow, RowReader
from roundhouse_tournaments.sheets.headings import BOT, PLAYER, USERNAME, Role
from roundhouse_tournaments.sheets.layout import Layout, find_layout
from roundhouse_tournaments.sheets.questions import BY_ANSWER, LEAVE_OUT, Questions, quoted, skipped
from roundhouse_tournaments.sheets.repeats import Repeats, repeats


@dataclass(frozen=True)
class Sheet:
    encoding: str
    layout: Layout
    columns: Columns
    questions: Questions
    usernames: set[str]
    players: set[str]
    bots: set[str]


@dataclass(frozen=True)
class Roster:
    """What the tournament and the server know."""

    entrants: Sequence[Entrant] = ()
    divisions: Sequence[str] = ()
    usernames: Mapping[str, str] = field(default_factory=dict)
    """Player ids, by those of the sheet's usernames that can be entered."""
    players: Mapping[str, str] = field(default_factory=dict)
    """The same by the sheet's player ids, which differ for a guest who has signed in."""
    bots: Sequence[str] = ()


def open_sheet(request: api.PreviewSheetRequest) -> Sheet:
    questions = Questions(request.answers)
    given = request.file if request.HasField("file") else request.text
    text, encoding = sheet_text(given, request.encoding or questions.answer(encodings.QUESTION))
    if not request.encoding:
        encodings.ask_encoding(request.file, encoding, questions)
    layout = find_layout(text)
    columns = Columns(layout, request.columns, questions)
    usernames, players, bots = (
        accounts.values(layout.body, columns, role) for role in (USERNAME, PLAYER, BOT)
    )
    return Sheet(encoding, layout, columns, questions, usernames, players, {bot.lower() for bot in bots})


def preview(sheet: Sheet, roster: Roster) -> api.PreviewSheetResponse:
    layout, columns, questions = sheet.layout, sheet.columns, sheet.questions
    found: dict[Role, Mapping[str, str]] = {USERNAME: roster.usernames, PLAYER: roster.players}
    for role, players in found.items():
        accounts.confirm_accounts(layout.body, columns, role, players, questions)
    response = api.PreviewSheetResponse(encoding=sheet.encoding, columns=columns.described())
    if columns.settled:
        reader = RowReader(layout, columns, questions, {each.name.casefold() for each in roster.entrants})
        repeated = Repeats(columns.headings, questions)
        admissions = _Admissions(roster, questions, response)
        for row in repeated.removed(list(reader.entrants())):
            admissions.add(row)
        response.left_out.extend([*reader.left_out, *repeated.left_out])
        response.left_out.sort(key=lambda row: row.line)
    response.questions.extend(questions.asked)
    return response


class _Admissions:
    """Lists each row as new or entered already, unless the server would refuse it."""

    def __init__(self, roster: Roster, questions: Questions, response: api.PreviewSheetResponse) -> None:
        self._roster = roster
        self._questions = questions
        self._response = response
        self._entered = Counter(
            key
            for each in roster.entrants
            for key in (("player", each.player), ("bot", each.bot), ("guest", each.name.casefold()))
        )
        self._lines: dict[str, int] = {}
        self._divisions: dict[str, str] = {}
        for division in (*roster.divisions, *(each.division for each in roster.entrants)):
            self._spelling(division)

    def add(self, row: EntrantRow) -> None:
        line, roster = row.source.line, self._roster
        player = roster.players.get(row.player) if row.player else roster.usernames.get(row.username)
        if fault := self._fault(row, player):
            words = Words("sheet.ask.fault", "Line {line}: {cause}", line=line, cause=fault)
            if self._questions.ask(f"fault-{line}", words, {"skip": LEAVE_OUT}):
                self._response.left_out.append(skipped(row.source, BY_ANSWER))
            return
        if player and (first := self._lines.setdefault(player, line)) != line:
            self._response.left_out.append(skipped(row.source, repeats(first)))
            return
        if player:
            key, newcomer = ("player", player), api.Newcomer(player=player)
        elif row.bot:
            key, newcomer = ("bot", row.bot), api.Newcomer(bot=row.bot)
        else:
            key, newcomer = ("guest", row.name.casefold()), api.Newcomer(guest=row.name)
        if self._entered[key]:
            self._entered[key] -= 1
            entered = Words("sheet.skipped.entered", "Entered already")
            self._response.already_entered.append(skipped(row.source, entered))
        else:
            newcomer.division = self._spelling(row.division)
            self._response.entrants.add(line=line, name=row.label, newcomer=newcomer)

    def _fault(self, row: EntrantRow, player: str | None) -> Words | None:
        if (account := row.player or row.username) and not player:
            return Words(
                "sheet.fault.account", "“{account}” is nobody who can play here.", account=quoted(account)
            )
        if row.bot and not player and row.bot not in self._roster.bots:
            return Words("sheet.fault.bot", "There is no bot called “{bot}”.", bot=quoted(row.bot))
        if len(row.division) > MAX_DIVISION_LENGTH:
            return Words(
                "sheet.fault.division",
                "A division's name has {most} characters at most.",
                most=MAX_DIVISION_LENGTH,
            )
        return None

    def _spelling(self, division: str) -> str:
        """The first spelling of a division stands for the others, so that `a` and `Division A` are one."""
        return self._divisions.setdefault((labels.division_named(division) or division).casefold(), division)
