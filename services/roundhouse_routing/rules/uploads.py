"""The entries in a job's file. JSON lines are not parsed here, but by the workers, side by side."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import msgspec

from roundhouse_kernel.messages import Refusal
from roundhouse_rail.routes.files import PositionEntry, read_entries, unpacked

MAX_POSITIONS = 20_000
MAX_ENTRY_BYTES = 2**20
MAX_PARSED_BYTES = 16 * 2**20
"""Parsed JSON can take 30 times the memory of its text, so a larger file must be JSON lines."""

# A byte order mark counts as a blank, because it lands in the middle when files are joined.
_BLANKS = re.compile(rb"\s*+(?:\xef\xbb\xbf\s*+)*+")
_SKIM = msgspec.json.Decoder(msgspec.Raw)


class JobEntry(NamedTuple):
    place: str
    text: bytes | Refusal
    """One line, or the Refusal that says why there is none."""


def job_entries(file: bytes) -> Iterator[JobEntry]:
    """Refuses a file of which nothing can be read."""
    data = unpacked(file)
    if len(data) > MAX_PARSED_BYTES:
        _, first = next(_lines(data), ("", b""))
        if not (first.startswith(b"{") and first.endswith(b"}")):
            raise Refusal(
                "job_not_lines",
                "A file of over {limit} bytes must be UTF-8, with one JSON object a line.",
                limit=MAX_PARSED_BYTES,
            )
    elif not _is_json_lines(data):
        return map(as_job_entry, read_entries(data))
    return (_within_limit(place, line) for place, line in _lines(data))


def as_job_entry(entry: PositionEntry) -> JobEntry:
    if isinstance(entry.value, Refusal):
        return JobEntry(*entry)
    return _within_limit(entry.place, json.dumps(entry.value, separators=(",", ":")).encode())


def _within_limit(place: str, text: bytes) -> JobEntry:
    if len(text) <= MAX_ENTRY_BYTES:
        return JobEntry(place, text)
    return JobEntry(
        place, Refusal("entry_too_large", "this is over the limit of {limit} bytes.", limit=MAX_ENTRY_BYTES)
    )


def _is_json_lines(data: bytes) -> bool:
    """Whether it is UTF-8 with one object on each line. Skimming builds no values, so it is quick."""
    try:
        data.decode()
        lines = (line.startswith(b"{") and bool(_SKIM.decode(line)) for _, line in _lines(data))
        return next(lines, False) and all(islice(lines, MAX_POSITIONS))
    except (UnicodeDecodeError, msgspec.DecodeError, RecursionError):
        return False


def _lines(data: bytes) -> Iterator[tuple[str, bytes]]:
    """The place and text of each line that is not blank."""
    number, end = 1, 0
    while (blanks := _BLANKS.match(data, end)) and (start := blanks.end()) < len(data):
        number += data.count(b"\n", end, start)
        if (end := data.find(b"\n", start)) < 0:
            end = len(data)
        yield f"line {number}", data[start:end].rstrip()
