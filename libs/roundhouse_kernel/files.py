"""Reads uploaded files: their text, their JSON and their title."""

import json
import re
from collections.abc import Collection
from typing import Any

from roundhouse_kernel.json_codec import shown
from roundhouse_kernel.messages import Refusal, Value, Words
from roundhouse_kernel.yield_points import checkpoint_hook

MAX_GAME_BYTES = 4 * 2**20
"""The limit on a game's file, whatever its title."""

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
# Matches the stump of a word, number or escape at the end of truncated JSON.
_TRUNCATED_TOKEN = re.compile(r"[-+.\w\\]*")
_END_OF_FILE = "\x1a\x00"


def guess_encoding(data: bytes, others: Collection[str] = ("cp1252",)) -> str:
    """One of Unicode's encodings, with or without a byte order mark, or one of these others."""
    import chardet  # Slow to import, and most programs read no file.

    encoding = chardet.detect(
        _without_padding(data),
        max_bytes=len(data) + 1,
        include_encodings=[*_UNICODE, *others],
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise _not_text()
    return encoding


def decode_text(data: bytes, encoding: str = "") -> str:
    """Decodes a file in this encoding. With none, it may be in UTF-8, UTF-16, UTF-32 or Windows-1252."""
    try:
        text = data.decode(encoding or guess_encoding(data))
    except UnicodeError:
        if not encoding:
            raise _not_text() from None
        raise Refusal(
            "wrong_encoding",
            "The file is not text in {encoding}, or was cut off in the middle of a character.",
            encoding=shown(encoding),
        ) from None
    except (LookupError, ValueError):
        raise Refusal(
            "unknown_encoding",
            "There is no encoding {encoding}. Give one such as utf-8, windows-1250 or shift-jis.",
            encoding=shown(encoding),
        ) from None
    return text.removeprefix("\ufeff").rstrip(_END_OF_FILE)


def read_json(data: bytes, max_bytes: int) -> Any:
    """The one JSON value in a file."""
    if len(data) > max_bytes:
        raise Refusal(
            "file_too_large", "The file is larger than the limit of {limit} bytes.", limit=max_bytes
        )
    text = decode_text(data).strip()
    if not text:
        raise Refusal("file_empty", "The file is empty. Export the game again.")
    try:
        return json.loads(text, object_hook=checkpoint_hook())
    except json.JSONDecodeError as error:
        if text[0] in "{[" and (_TRUNCATED_TOKEN.fullmatch(text, error.pos) or "Unterminated" in error.msg):
            raise Refusal(
                "file_truncated",
                "The file is truncated: its JSON stops short at line {line}. Download it again, whole.",
                line=error.lineno,
            ) from None
        raise Refusal(
            "not_json",
            "The file is not valid JSON: {reason} at line {line}, column {column}. Export the game again.",
            reason=error.msg.lower().removesuffix(" at"),
            line=error.lineno,
            column=error.colno,
        ) from None
    except (RecursionError, ValueError):
        raise Refusal(
            "file_too_complex", "The file nests too deeply, or holds too long a number, to be a game."
        ) from None


def title_of(data: bytes, titles: Collection[str]) -> str:
    """The title that a game's file names, which must be one of `titles`."""
    title: str = read_game(data, titles)["title"]
    return title


def read_game(data: bytes, titles: Collection[str]) -> dict[str, Any]:
    """A game's file, which must name one of these titles."""
    game = read_json(data, MAX_GAME_BYTES)
    if not isinstance(game, dict) or not isinstance(game.get("title"), str):
        raise Refusal(
            "not_an_export",
            "This is not an 18xx.games export, nor one of ours: it names no title. Export the game again.",
        )
    if game["title"] not in titles:
        raise Refusal(
            "foreign_title",
            "This is a game of {title}. Choose an export of {known}.",
            title=shown(game["title"]),
            known=_any_of(*titles),
        )
    return game


def _any_of(*titles: str) -> Value:
    *others, last = titles
    return Words("part.or", "{one} or {other}", one=", ".join(others), other=last) if others else last


def _without_padding(data: bytes) -> bytes:
    """Where the text itself has zeros, as in UTF-16, those at the end belong to its last character."""
    text = data.rstrip(_END_OF_FILE.encode())
    return data if b"\0" in text else text


def _not_text() -> Refusal:
    return Refusal("not_text", "The file is not text, or was cut off in the middle of a character.")
