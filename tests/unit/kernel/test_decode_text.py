import gzip
import random
from itertools import product

import pytest

from roundhouse_kernel.files import decode_text
from roundhouse_kernel.messages import Refusal

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le"]
WESTERN = ["", "Anna", "Inês", "Ângela", "Zé\r\nZé", "Nome;Clube\r\nJoão Conceição;São Paulo\r\nO’Neil;\r\n"]  # noqa: RUF001
OTHER = ["Name;Club\nΝίκος;Oslo\n", "Anna\nBen 🚂\n", "Name\n李明\nИван Петров\n"]  # noqa: RUF001
UNMARKED_WORDS = list(product(["Anna", "Inês"], ["utf-16-le", "utf-16-be"]))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [each for each in product(WESTERN, [*UNICODE, "cp1252"]) if each not in UNMARKED_WORDS],
)
def test_western_names_read_back_however_short_the_file(text, encoding):
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize(("text", "encoding"), UNMARKED_WORDS)
def test_eight_bytes_of_utf_16_with_no_mark_need_their_encoding_named(text, encoding):
    with pytest.raises(Refusal, match="not text"):
        decode_text(text.encode(encoding))
    assert decode_text(text.encode(encoding), encoding) == text


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("text", OTHER)
def test_mixed_scripts_read_back(text, encoding):
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize(("text", "encoding"), [("Müller\nÉva", "cp1252"), ("Ben 🚂\r\n", "utf-8")])
def test_a_short_list_that_is_also_valid_utf_16_is_not_read_as_that(text, encoding):
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize("padding", [b"\x1a", b"\0" * 3, b"\0" * 4000], ids=["DOS", "short", "long"])
def test_padding_at_the_end_is_dropped(padding):
    assert decode_text(b"Anna\nBen\n" + padding) == "Anna\nBen\n"


@pytest.mark.parametrize(
    "data",
    [
        random.Random(1).randbytes(2000),
        gzip.compress(WESTERN[-1].encode() * 50, mtime=0),
        WESTERN[-1].encode("utf-16")[:-1],
    ],
    ids=["random", "compressed", "cut within a character"],
)
def test_what_is_not_text_is_refused(data):
    with pytest.raises(Refusal, match="not text"):
        decode_text(data)
