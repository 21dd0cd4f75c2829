"""Tells the rows that name an entrant from those that do not, and asks about the doubtful ones."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from roundhouse_kernel.messages import Words
from roundhouse_kernel.names import MAX_NAME_LENGTH, is_blank
from roundhouse_proto.api.v1.tournaments_pb2 import SkippedRow
from roundhouse_tournaments.sheets import labels
from roundhouse_tournaments.sheets.cells import SheetRow
from roundhouse_tournaments.sheets.columns import Columns
from roundhouse_tournaments.sheets.headings import (
    BOT,
    DIVISION,
    FIRST_NAME,
    LAST_NAME,
    NAME,
    PLAYER,
    USERNAME,
)
from roundhouse_tournaments.sheets.layout import Layout
from roundhouse_tournaments.sheets.questions import BY_ANSWER, ENTER, LEAVE_OUT, Questions, quoted, skipped

USUAL_SHARE = 0.7
"""A column that this share of the rows fill is expected of every entrant."""

_LIST_MARKER = re.compile(r"(\d+[.)]|[-*•])( |$)")
_NO_BOT = {"no", "n", "false", "0", "-", "não", "falso"}
_TITLE = Words("sheet.skipped.title", "A title or a heading")
_NO_NAME = Words("sheet.skipped.no_name", "No name")
_TOTAL = Words("sheet.skipped.total", "A total")
_SECTION = Words("sheet.skipped.section", "The label of a section")


@dataclass(frozen=True)
class EntrantRow:
    source: SheetRow
    name: str
    division: str
    username: str
    player: str
    bot: str

    @property
    def label(self) -> str:
        return quoted(self.name or self.username or self.player or self.bot)

    @property
    def is_guest(self) -> bool:
        return not (self.username or self.player or self.bot)


class RowReader:
    """Reads the body from the top, as a label applies to the rows under it."""

    def __init__(
        self, layout: Layout, columns: Columns, questions: Questions, entered_names: Collection[str]
    ) -> None:
        self._layout = layout
        self._at = columns.at
        self._questions = questions
        self._entered_names = entered_names
        self.left_out: list[SkippedRow] = [skipped(row, _TITLE) for row in layout.titles]
        self._division = ""
        self._barrier: SheetRow | None = None
        """The total or waiting list's label that the current row is under."""
        self._barrier_answers: dict[int, str] = {}
        others = [at for at in range(layout.width) if at not in self._at.values()]
        least = USUAL_SHARE * len(layout.body)
        self._usual = [at for at in others if sum(bool(row.cell(at)) for row in layout.body) >= least]
        marked = sum(bool(_LIST_MARKER.match(row.cell(self._at.get(NAME)))) for row in layout.body)
        self._is_marked_list = 2 * marked > len(layout.body)

    def entrants(self) -> Iterator[EntrantRow]:
        for row in self._fitted_rows():
            entrant = self._read(row)
            if reason := self._why_nobody(entrant):
                self.left_out.append(skipped(row, reason))
            elif (answer := self._decide(entrant)) == "enter":
                yield entrant
            elif answer:
                self.left_out.append(skipped(row, BY_ANSWER))

    def _fitted_rows(self) -> Iterator[SheetRow]:
        """A row with too many cells has an unquoted separator in its name, or a remark at its end."""
        width, separator, at = self._layout.width, self._layout.separator, self._at.get(NAME)
        answer = None
        for row in self._layout.body:
            if not any(row.cells[width:]) or at is None or _is_label(row.filled[0]):
                yield row
                continue
            end = at + len(row.cells) - width + 1
            whole = f"{separator} ".join(filter(None, row.cells[at:end])).replace("\t", "")
            if answer is None:
                words = Words(
                    "sheet.ask.extra",
                    "Line {line} has more cells than the sheet has columns. What is the name in such a row?",
                    line=row.line,
                )
                options = {"join": _name_option(whole), "drop": _name_option(row.cell(at))}
                answer = self._questions.ask("extra-cells", words, options)
            if answer:
                joined = SheetRow(row.line, [*row.cells[:at], whole, *row.cells[end:]])
                yield joined if answer == "join" else row

    def _read(self, row: SheetRow) -> EntrantRow:
        name, first, last, division, username, player, bot = (
            "" if labels.is_placeholder(cell := row.cell(self._at.get(role))) else cell
            for role in (NAME, FIRST_NAME, LAST_NAME, DIVISION, USERNAME, PLAYER, BOT)
        )
        if self._is_marked_list and (marker := _LIST_MARKER.match(name)):
            name = name[marker.end() :]
        name = name or f"{first} {last}".strip()
        bot = "" if bot.lower() in _NO_BOT else bot.lower()
        return EntrantRow(
            row, "" if is_blank(name) else name, division or self._division, username, player, bot
        )

    def _why_nobody(self, entrant: EntrantRow) -> Words | None:
        row = entrant.source
        if [cell.casefold() for cell in row.filled] == [
            cell.casefold() for cell in self._layout.header.filled
        ]:
            return _TITLE
        wording = [cell for cell in row.filled if labels.is_wording(cell)]
        if any(map(labels.is_total, (entrant.name, row.filled[0] if len(wording) < 2 else ""))):
            self._barrier = self._barrier or row
            return _TOTAL
        if len(wording) == 1 and self._opens_section(row, wording[0]):
            return _SECTION
        if entrant.is_guest and not entrant.name:
            return _NO_NAME
        return None

    def _opens_section(self, row: SheetRow, label: str) -> bool:
        if labels.says_not_playing(label):
            self._barrier = row
        elif division := labels.division_named(label):
            # Divisions under a waiting list's label are its parts.
            self._barrier = self._barrier if self._on_waiting_list() and not self._division else None
            self._division = division
        elif labels.is_section(label):
            self._barrier = None
        else:
            return False
        return True

    def _on_waiting_list(self) -> bool:
        return self._barrier is not None and any(map(labels.says_not_playing, self._barrier.filled))

    def _decide(self, entrant: EntrantRow) -> str:
        """Return `enter`, `skip`, or nothing while a question is open."""
        if entrant.is_guest and entrant.name.casefold() in self._entered_names:
            return "enter"  # It is listed as entered already, so no answer would matter.
        options = {"enter": ENTER, "skip": LEAVE_OUT}
        if barrier := self._barrier:
            if barrier.line not in self._barrier_answers:
                words = Words(
                    "sheet.ask.section",
                    "Enter {name} and any others under “{label}”, on line {line}?",
                    name=entrant.label,
                    label=quoted(*barrier.filled),
                    line=barrier.line,
                )
                answer = self._questions.ask(f"section-{barrier.line}", words, options)
                self._barrier_answers[barrier.line] = answer
            if (answer := self._barrier_answers[barrier.line]) != "enter":
                return answer
        if doubt := self._doubt(entrant):
            if entrant.is_guest and len(entrant.name) > MAX_NAME_LENGTH:
                del options["enter"]
            line = entrant.source.line
            words = Words(
                "sheet.ask.row", "Line {line}, “{name}”: {doubt}", line=line, name=entrant.label, doubt=doubt
            )
            return self._questions.ask(f"row-{line}", words, options)
        return "enter"

    def _doubt(self, entrant: EntrantRow) -> Words | None:
        row, name = entrant.source, entrant.name
        if entrant.is_guest and len(name) > MAX_NAME_LENGTH:
            return Words("sheet.doubt.long", "a name has {most} characters at most.", most=MAX_NAME_LENGTH)
        if status := next(filter(labels.says_not_playing, row.filled), None):
            return Words("sheet.doubt.status", "the row says “{status}”.", status=status)
        if not entrant.is_guest:
            return None
        if labels.is_garbled(name):
            return Words("sheet.doubt.garbled", "some of its letters seem lost or garbled.")
        if not labels.is_wording(name) or labels.is_note(name) or labels.is_section(name):
            return Words("sheet.doubt.not_name", "this does not look like a name.")
        if self._may_be_heading(row, name):
            return Words("sheet.doubt.heading", "this may be a title or a heading.")
        if len(self._usual) > 1 and len(row.filled) == 1:
            return Words("sheet.doubt.sparse", "the rest of its row is empty, unlike the others.")
        return None

    def _may_be_heading(self, row: SheetRow, name: str) -> bool:
        first, *others = self._layout.body[:5]
        if self._layout.header.cells or row.line != first.line:
            return False
        full_names = len(others) > 2 and all(" " in self._read(other).name for other in others)
        return labels.is_title(name) or (full_names and " " not in name)


def _is_label(cell: str) -> bool:
    return labels.is_total(cell) or labels.says_not_playing(cell) or bool(labels.division_named(cell))


def _name_option(name: str) -> Words:
    return Words("sheet.option.name", "“{name}”", name=quoted(name))
