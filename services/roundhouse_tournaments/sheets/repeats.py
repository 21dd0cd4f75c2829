"""Reads once somebody who is in a sheet twice."""

from collections.abc import Sequence

from roundhouse_kernel.messages import Words
from roundhouse_proto.api.v1.tournaments_pb2 import SkippedRow
from roundhouse_tournaments.sheets import headings
from roundhouse_tournaments.sheets.entrants import EntrantRow
from roundhouse_tournaments.sheets.questions import BY_ANSWER, Questions, quoted, skipped


class Repeats:
    def __init__(self, titles: Sequence[str], questions: Questions) -> None:
        self._questions = questions
        self._is_form = any(map(headings.is_timestamp, titles))
        self._email = next((at for at, title in enumerate(titles) if headings.is_email(title)), None)
        self.left_out: list[SkippedRow] = []

    def removed(self, rows: Sequence[EntrantRow]) -> list[EntrantRow]:
        kept: dict[int, EntrantRow] = {}
        seen: dict[tuple[str, str], EntrantRow] = {}
        for row in rows:
            keys = self._keys(row)
            # One name with one address is the surest match, so it is looked up first.
            earlier = next((seen[key] for key in keys if key in seen), None)
            verdict = self._settle(earlier, row) if earlier else "both"
            if earlier and verdict in ("later", ""):
                kept.pop(earlier.source.line, None)
            if verdict in ("later", "both"):
                kept[row.source.line] = row
            if verdict != "earlier":
                seen |= dict.fromkeys(keys, row)
        return list(kept.values())

    def _keys(self, row: EntrantRow) -> list[tuple[str, str]]:
        name, email = row.name.casefold(), self._email_of(row)
        identifiers = {
            "player": row.player,
            "username": row.username.casefold(),
            "name and email": name and email and f"{name} {email}",
            "name": name,
            # Outside a form, a family may well share an address.
            "email": email if self._is_form else "",
        }
        return [(kind, value) for kind, value in identifiers.items() if value]

    def _email_of(self, row: EntrantRow) -> str:
        return row.source.cell(self._email).casefold()

    def _settle(self, earlier: EntrantRow, later: EntrantRow) -> str:
        """Return which to keep: `earlier`, `later` or `both`. Return nothing while the question is open."""
        first, second = earlier.source, later.source
        if _content(earlier) == _content(later):
            self.left_out.append(skipped(second, repeats(first.line)))
            return "earlier"
        same_name = earlier.name.casefold() == later.name.casefold()
        if self._is_form and same_name and self._email_of(earlier) == self._email_of(later) != "":
            again = Words("sheet.skipped.resubmitted", "Sent again on line {line}", line=second.line)
            self.left_out.append(skipped(first, again))
            return "later"
        words = Words(
            "sheet.ask.repeat",
            "Lines {first} and {second} differ, but may be one person ({name}). Which is to be entered?",
            first=first.line,
            second=second.line,
            name=later.label,
        )
        options = {"later": _line_option(later), "earlier": _line_option(earlier)}
        options["both"] = Words("sheet.option.both", "Both: they are two people")
        answer = self._questions.ask(f"repeat-{second.line}", words, options)
        if answer in ("earlier", "later"):
            self.left_out.append(skipped(first if answer == "later" else second, BY_ANSWER))
        return answer


def repeats(line: int) -> Words:
    return Words("sheet.skipped.repeat", "Repeats line {line}", line=line)


def _content(row: EntrantRow) -> list[str]:
    return [cell.casefold() for cell in (row.division, *row.source.filled)]


def _line_option(row: EntrantRow) -> Words:
    line, content = row.source.line, quoted(*row.source.filled)
    return Words("sheet.option.line", "Line {line}: {content}", line=line, content=content)
