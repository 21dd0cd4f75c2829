"""Asks about a file's encoding, where the guess may be wrong."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from roundhouse_kernel.files import decode_text
from roundhouse_kernel.messages import Refusal, Words
from roundhouse_tournaments.sheets.cells import REGIONAL_ENCODINGS
from roundhouse_tournaments.sheets.labels import is_garbled
from roundhouse_tournaments.sheets.questions import Questions, quoted

QUESTION = "encoding"
WESTERN = "cp1252"
SAMPLE_LINES = 20
SAMPLE_WORDS = 4

_SEPARATORS = str.maketrans(',;|"', "    ")


def ask_encoding(file: bytes, used: str, questions: Questions) -> None:
    """Only Unicode shows in the bytes themselves, so each regional reading is offered with a sample."""
    if used not in REGIONAL_ENCODINGS or file.isascii():
        return
    lines = list(islice((line for line in file.splitlines() if not line.isascii()), SAMPLE_LINES))
    options = {}
    for encoding in dict.fromkeys([used, *REGIONAL_ENCODINGS]):
        with suppress(Refusal):
            sample = quoted(*_words(lines, encoding)[:SAMPLE_WORDS])
            options[encoding] = Words(
                "sheet.option.encoding", "{sample} ({encoding})", sample=sample, encoding=encoding
            )
    words = Words(
        "sheet.ask.encoding",
        "The file is not in UTF-8, and was read as {encoding}. Which spelling is right?",
        encoding=used,
    )
    plausible = used == WESTERN and not any(map(is_garbled, _words(lines, used)))
    questions.ask(QUESTION, words, options, presumed=used if plausible else "")


def _words(lines: Sequence[bytes], encoding: str) -> list[str]:
    words = decode_text(b" ".join(lines), encoding).translate(_SEPARATORS).split()
    return list(dict.fromkeys(word for word in words if not word.isascii()))
