"""Gives each column its role: by the organiser's choice, else by its heading, else by what it holds."""

from collections.abc import Sequence
from itertools import islice

from roundhouse_kernel.messages import Refusal, Words
from roundhouse_proto.api.v1.tournaments_pb2 import ColumnChoice, SheetColumn
from roundhouse_tournaments.sheets import headings, labels
from roundhouse_tournaments.sheets.headings import (
    BOT,
    FIRST_NAME,
    IGNORED,
    LAST_NAME,
    NAME,
    NAMES,
    PLAYER,
    USERNAME,
    Role,
)
from roundhouse_tournaments.sheets.layout import Layout
from roundhouse_tournaments.sheets.questions import Questions, quoted

SAMPLES = 3
ROWS_JUDGED = 50


class Columns:
    def __init__(self, layout: Layout, choices: Sequence[ColumnChoice], questions: Questions) -> None:
        self._layout = layout
        self._questions = questions
        self.headings = [layout.header.cell(at) for at in range(layout.width)]
        self._chosen = {self._position(choice.column): choice.role for choice in choices}
        self.at: dict[Role, int] = {role: at for at, role in self._chosen.items() if role}
        """Positions by role."""
        self.settled = True
        """False while a question about the columns is open."""
        self._follow_headings()
        naming = [at for role, at in self.at.items() if role in (*NAMES, USERNAME, PLAYER)]
        if self.settled and not any(map(self.samples, naming)):
            self._find_names()

    def is_chosen(self, role: Role) -> bool:
        return role in self._chosen.values()

    def label(self, at: int) -> str:
        return quoted(self.headings[at]) or str(at + 1)

    def samples(self, at: int) -> list[str]:
        return list(islice((quoted(row.cell(at)) for row in self._layout.body if row.cell(at)), SAMPLES))

    def described(self) -> list[SheetColumn]:
        roles = {at: role for role, at in self.at.items()}
        return [
            SheetColumn(number=at + 1, heading=quoted(heading), role=roles.get(at, IGNORED), samples=samples)
            for at, heading in enumerate(self.headings)
            if (samples := self.samples(at)) or heading
        ]

    def _position(self, column: str) -> int:
        wanted = " ".join(column.split()).casefold()
        numbers = [str(at + 1) for at in range(len(self.headings))]
        for names in numbers, [heading.casefold() for heading in self.headings]:
            if wanted and names.count(wanted) == 1:
                return names.index(wanted)
        raise Refusal(
            "sheet_column_unknown",
            "No one column is called {column}. Give a heading, or a number from 1 to {most}.",
            column=repr(quoted(column)),
            most=len(numbers),
        )

    def _follow_headings(self) -> None:
        free = {at: heading for at, heading in enumerate(self.headings) if at not in self._chosen}
        claims: dict[Role, list[tuple[int, int]]] = {}
        for at, heading in free.items():
            role, rank = headings.role_of(heading)
            if role and role not in self.at and not (role in NAMES and self.is_chosen(NAME)):
                claims.setdefault(role, []).append((rank, at))
        if self.at.keys() & {FIRST_NAME, LAST_NAME} and len((self.at.keys() | claims) & NAMES) == len(NAMES):
            claims.pop(NAME, None)
        for role, found in claims.items():
            self._give(role, [at for rank, at in found if rank == min(found)[0]])
        if not (self.at.keys() | claims) & NAMES and (
            others := [at for at, heading in free.items() if headings.may_hold_names(heading)]
        ):
            self._give(NAME, others)
            if self.at.get(PLAYER) in others:
                del self.at[PLAYER]
        # Beside a surname, a column headed Name or Nome may hold only the rest, and the reverse in French.
        if len(self.at.keys() & NAMES) == 2 and NAME in self.at and not self.is_chosen(NAME):
            part, whole = self.at.get(FIRST_NAME, self.at.get(LAST_NAME)), self.at[NAME]
            if not any(
                " " in row.cell(whole) and row.cell(part) in row.cell(whole) for row in self._layout.body
            ):
                self.at[LAST_NAME if FIRST_NAME in self.at else FIRST_NAME] = self.at.pop(NAME)

    def _give(self, role: Role, columns: Sequence[int]) -> None:
        if len(columns) == 1:
            self.at[role] = columns[0]
            return
        words = Words(
            "sheet.ask.twice",
            "Several columns are headed {heading}. Which is meant?",
            heading=self.label(columns[0]),
        )
        if answer := self._questions.ask(f"column-{columns[0] + 1}", words, self._options(columns)):
            self.at[role] = int(answer) - 1
        else:
            self.settled = False

    def _find_names(self) -> None:
        free = [
            at for at in range(len(self.headings)) if at not in self._chosen and at not in self.at.values()
        ]
        filled = [at for at in free if self.samples(at)]
        likely = [at for at in filled if self._holds_names(at)]
        if BOT in self.at and self.samples(self.at[BOT]) and not likely:
            return
        if not filled:
            raise Refusal("sheet_no_names", "No column that is read has any names.")
        if not any(self.headings) and len(likely or filled) == 1:
            self.at[NAME] = (likely or filled)[0]
            return
        options = self._options([*likely, *(at for at in filled if at not in likely)])
        if len(likely) > 1:
            first, last = likely[:2]
            options[f"{first + 1}+{last + 1}"] = Words(
                "sheet.option.joined",
                "Columns {first} and {last} together",
                first=self.label(first),
                last=self.label(last),
            )
        answer = self._questions.ask(
            "names", Words("sheet.ask.names", "Which column has the names?"), options
        )
        self.settled = bool(answer)
        if answer:
            self.at = {role: at for role, at in self.at.items() if role not in NAMES}
            roles = (FIRST_NAME, LAST_NAME) if "+" in answer else (NAME,)
            self.at.update(zip(roles, (int(number) - 1 for number in answer.split("+")), strict=True))

    def _holds_names(self, at: int) -> bool:
        """Names fill most of the rows that have any words, and mostly differ."""
        rows = [row for row in self._layout.body[:ROWS_JUDGED] if any(map(labels.is_wording, row.filled))]
        cells = [row.cell(at) for row in rows]
        names = {cell for cell in cells if labels.is_wording(cell) and (len(cell) > 1 or not cell.isascii())}
        return 2 * len(names) > len({tuple(row.cells) for row in rows})

    def _options(self, columns: Sequence[int]) -> dict[str, Words]:
        return {
            str(at + 1): Words(
                "sheet.option.column",
                "Column {column}: {samples}",
                column=self.label(at),
                samples=quoted(*self.samples(at)),
            )
            for at in columns
        }
