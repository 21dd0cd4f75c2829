"""The entries in a file, which may be gzipped: a JSON object a line, pretty-printed objects, or an array."""

import gzip
import io
import json
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from roundhouse_kernel.files import decode_text
from roundhouse_kernel.messages import Refusal
from roundhouse_rail.routes.position import quoted

MAX_FILE_BYTES = 128 * 2**20
"""Both as it is and unpacked."""

_GZIP_MAGIC = b"\x1f\x8b"
# A value starts in the first column. The other lines of a pretty-printed one are indented, or close it.
_BEFORE_A_VALUE = re.compile(r"\n(?=[^\s}\]])")
# A byte order mark counts as a blank, because it lands in the middle when files are joined.
_NON_BLANK = re.compile(r"[^\s\ufeff]")
_EXPORT_FIELD = re.compile(r'"(actions|players)"\s*:\s*\[')


class PositionEntry(NamedTuple):
    place: str
    """Where the entry is in the file, such as `line 3`."""
    value: Any
    """Parsed JSON, or the Refusal that says why there is none."""


def unpacked(file: bytes) -> bytes:
    """The file's content, whether or not it is gzipped. No more than the limit is ever unpacked."""
    if len(file) <= MAX_FILE_BYTES and file.startswith(_GZIP_MAGIC):
        try:
            with gzip.open(io.BytesIO(file)) as stream:
                file = stream.read(MAX_FILE_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise Refusal("bad_gzip", "The gzip file is damaged or cut short.") from None
    if len(file) > MAX_FILE_BYTES:
        raise Refusal(
            "file_too_large", "The file is larger than the limit of {limit} bytes.", limit=MAX_FILE_BYTES
        )
    return file


def read_entries(data: bytes) -> Iterator[PositionEntry]:
    """Takes an unpacked file, and refuses one of which nothing can be read. A bad line spoils only itself."""
    text = re.sub(r"\r\n?", "\n", decode_text(data))
    if re.fullmatch(r"[\s\ufeff\[\]]*", text):
        raise Refusal("no_positions", "The file has no positions. Write one JSON object a line.")
    return _entries(text)


def parse_line(line: bytes) -> Any:
    """The one value on a line of UTF-8."""
    try:
        return _DECODER.decode(line.decode())
    except UnicodeDecodeError:
        raise Refusal("position_not_utf8", "this is not UTF-8 text.") from None
    except (ValueError, RecursionError) as error:
        raise _refusal(error) from None


def is_export(first: PositionEntry, data: bytes) -> bool:
    """Whether a file with this first entry is meant as a game, even if it is cut short."""
    if isinstance(first.value, Refusal):
        return bool(_EXPORT_FIELD.search(decode_text(data)))
    return isinstance(first.value, dict) and ("actions" in first.value or "players" in first.value)


def _entries(text: str) -> Iterator[PositionEntry]:
    with suppress(ValueError, RecursionError):
        json.loads(text)  # One value, however it is laid out.
        yield from _values(text, line=1)
        return
    line = 1
    for record in _BEFORE_A_VALUE.split(text):
        yield from _values(record.rstrip(), line)
        line += record.count("\n") + 1


def _values(text: str, line: int) -> Iterator[PositionEntry]:
    """Stops at the first error."""
    first_line, counted, end = line, 0, 0
    while found := _NON_BLANK.search(text, end):
        start = found.start()
        line, counted = line + text.count("\n", counted, start), start
        try:
            value, end = _DECODER.raw_decode(text, start)
        except (ValueError, RecursionError, Refusal) as error:
            at = first_line + error.lineno - 1 if isinstance(error, json.JSONDecodeError) else line
            yield PositionEntry(f"line {at}", _refusal(error))
            return
        if isinstance(value, list) and value:
            yield from (PositionEntry(f"line {line}, item {n}", item) for n, item in enumerate(value, 1))
        else:
            yield PositionEntry(f"line {line}", value)


def _refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, json.JSONDecodeError):
        return Refusal(
            "position_not_json",
            "this is not valid JSON: {reason} at column {column}.",
            reason=error.msg.lower().removesuffix(" at"),
            column=error.colno,
        )
    return Refusal("position_too_complex", "this nests too deeply, or holds too long a number.")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(fields := dict(pairs)) < len(pairs):
        [(repeated, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise Refusal("position_repeats_field", "{field} is given twice.", field=quoted(repeated))
    return fields


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats)
