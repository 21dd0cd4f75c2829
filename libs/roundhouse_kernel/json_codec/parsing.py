"""Parses JSON more strictly than `json` does: no repeated keys, no NaN and limited nesting."""

import json
from typing import NoReturn

from roundhouse_kernel.errors import Malformed

MAX_NESTING = 32


def parse(data: bytes) -> object:
    try:
        document = _DECODER.decode(data.decode(json.detect_encoding(data), "surrogatepass"))
    except RecursionError:
        raise _too_deep() from None
    except UnicodeDecodeError as error:
        raise Malformed("bad_encoding", "The body is not UTF-8, at byte {byte}.", byte=error.start) from None
    except json.JSONDecodeError as error:
        raise _not_json(f"{error.msg} at line {error.lineno}, column {error.colno}") from None
    except ValueError:
        raise _not_json("a number has too many digits") from None
    if data.count(b"{") + data.count(b"[") > MAX_NESTING and _nested_beyond(MAX_NESTING, document):
        raise _too_deep()
    return document


def shown(text: str) -> str:
    """Untrusted text, shortened and made printable so that it is safe to quote."""
    return "".join(char if char.isprintable() else "?" for char in text[:60]) + "…" * (len(text) > 60)


def _nested_beyond(depth: int, document: object) -> bool:
    level = [document]
    for _ in range(depth + 1):
        containers = [item for item in level if isinstance(item, dict | list)]
        if not containers:
            return False
        level = [
            inner for item in containers for inner in (item.values() if isinstance(item, dict) else item)
        ]
    return True


def _no_constant(name: str) -> NoReturn:
    raise _not_json(f"{name} is not a number")


def _no_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    document = dict(pairs)
    if len(document) < len(pairs):
        seen = set()
        for key, _ in pairs:
            if key in seen:
                raise Malformed("repeated_field", "`{field}` is given twice.", field=shown(key))
            seen.add(key)
    return document


_DECODER = json.JSONDecoder(parse_constant=_no_constant, object_pairs_hook=_no_repeats)


def _not_json(fault: str) -> Malformed:
    return Malformed("body_not_json", "The body is not JSON: {fault}.", fault=fault)


def _too_deep() -> Malformed:
    return Malformed("too_deep", "The body is nested more than {most} deep.", most=MAX_NESTING)
