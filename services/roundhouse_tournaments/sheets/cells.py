"""The cells of a CSV file, however a spreadsheet saved it."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from roundhouse_kernel.files import decode_text, guess_encoding
from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.names import is_control

MAX_SHEET_BYTES = 2 * 2**20
MAX_ROWS = 20_000
MAX_COLUMNS = 200
MAX_CELL_LENGTH = 200
"""The rest of a cell is not read. It is far more than any name has, and bounds the work on each."""
SEPARATORS = "\t;,|"
"""On equal evidence the first wins, as a name may hold a comma but hardly a tab."""
REGIONAL_ENCODINGS = (
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1257"),
    *("cp932", "gb18030", "big5hkscs", "cp949"),
)
"""Those in which a spreadsheet saves CSV, by its computer's language."""

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_STATED_SEPARATOR = re.compile(r'"?sep=(.)', re.IGNORECASE)
_MARKUP = re.compile(r"```.*|:?[-=_]{3,}:?")  # The fences and rules of a list that was copied from a chat.
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\xad"))
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_GUARDED_FORMULA = re.compile(r"^'(?=[=+@-])")


class SheetRow(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, at: int | None) -> str:
        return self.cells[at] if at is not None and at < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def sheet_text(sheet: bytes | str, encoding: str = "") -> tuple[str, str]:
    """Return the text of a file or a paste, and the file's encoding."""
    if len(sheet if isinstance(sheet, bytes) else sheet.encode()) > MAX_SHEET_BYTES:
        raise Refusal(
            "file_too_large", "The file is larger than the limit of {limit} bytes.", limit=MAX_SHEET_BYTES
        )
    if isinstance(sheet, str):
        return sheet.translate(_INVISIBLE), ""
    if sheet.startswith(_WORKBOOKS):
        raise Refusal(
            "sheet_is_workbook",
            "This is a workbook or an archive. Save the sheet as CSV, or paste its cells.",
        )
    encoding = encoding or guess_encoding(sheet, REGIONAL_ENCODINGS)
    return decode_text(sheet, encoding).translate(_INVISIBLE), codecs.lookup(encoding).name


def separators(text: str) -> str:
    """Return the separator that a `sep=` line states, or else all the common ones."""
    stated = _STATED_SEPARATOR.match(text)
    return stated[1] if stated and stated[1] not in '"\r\n' else SEPARATORS


def rows(text: str, separator: str) -> Iterator[SheetRow]:
    """Every row that is not empty."""
    # This sentinel line comes back as a row of its own, unless a quote was left open.
    last = "\x00"
    reader = csv.reader(
        io.StringIO(f"{text}\n{last}", newline=None), delimiter=separator, skipinitialspace=True
    )
    line = 1
    try:
        for cells in reader:
            if cells == [last]:
                continue
            if cells and cells[-1].endswith(f"\n{last}"):
                raise _open_quote(line)
            row = SheetRow(line, [cell and _clean(cell) for cell in cells])
            if not all(map(_MARKUP.fullmatch, row.filled)):
                yield row
            line = reader.line_num + 1
    except csv.Error:
        raise _open_quote(line) from None


def all_rows(text: str, separator: str) -> list[SheetRow]:
    found = list(islice(rows(text, separator), MAX_ROWS + 1))
    if len(found) > MAX_ROWS or any(any(row.cells[MAX_COLUMNS:]) for row in found):
        raise Refusal(
            "sheet_too_large",
            "A sheet has {rows} rows and {columns} columns at most.",
            rows=MAX_ROWS,
            columns=MAX_COLUMNS,
        )
    return [SheetRow(row.line, row.cells[:MAX_COLUMNS]) for row in found]


def _clean(cell: str) -> str:
    cell = cell.strip()[:MAX_CELL_LENGTH]
    if not cell.isprintable():
        cell = _COLOUR_CODE.sub("", cell)
        cell = "".join(char for char in cell if char.isspace() or not is_control(char))
    return _GUARDED_FORMULA.sub("", unicodedata.normalize("NFC", " ".join(cell.split())))


def _open_quote(line: int) -> Refusal:
    return Refusal(
        "sheet_cell_unending",
        "A cell on line {line} does not end. Close its quote, or save the sheet as CSV again.",
        line=line,
    )
