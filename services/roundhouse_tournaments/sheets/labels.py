"""Recognises what stands among a sheet's names but names nobody: totals, section labels and notes."""

import re

from roundhouse_tournaments.sheets.headings import plain

MAX_NAME_WORDS = 7

_TOTALS = r"(grand |sub ?)?(totals?|totais)"
_COUNTED = r"(of |de )?(entrants|entries|players|participants|rows|paid|geral|jogadores|inscritos)"
_TOTAL = re.compile(rf"{_TOTALS}( {_COUNTED})?( \d+)*( {_COUNTED})?")
_NOT_PLAYING = re.compile(
    r"wait(ing)? ?list(ed)?|reserves?|stand ?by|substitutes|alternates|cancell?ed|withdrawn|dropped( out)?"
    r"|not playing|declined|(lista|em) (de )?espera|suplentes?|reservas?|desistiu|desistencias|cancelad[oa]s?"
)
_RANK = r"([a-z]\d?|\d+[a-z]?|[ivx]+|one|two|three|four|five)"
_ORDINAL = r"(premier|first|second|third|fourth|top|open|primeira|segunda|terceira|\d+(st|nd|rd|th|a| a)?)"
_DIVISION = re.compile(
    r"\W*(?:division\b|divis[aã]o\b|div\b(?=\W+\w{1,3}\W*$))[\s.:-]*(\w.*?)[^\w)]*", re.IGNORECASE
)
_NAMED_DIVISION = re.compile(rf"{_ORDINAL} (division|divisao)")
_SECTION = re.compile(
    rf"(group|pool|table|heat|round|tier|league|section|grupo|mesa|ronda|liga|serie) {_RANK}"
    r"|confirmed|registered|players|entrants|participants|confirmados|inscritos|jogadores"
)
_PLACEHOLDER = re.compile(r"tb[acd]|n a|none|null|bye|vacant|empty|open (slot|seat)|vago|livre|a definir")
_ERROR = re.compile(r"#[A-Z/0]+[!?]?")
_FIGURES = re.compile(r"(?!0\d+$)[-+$€£#(]?[ .]?\d[\d\s.,:/%€TZ)+-]*([AP]M)?( ?(GMT|UTC)\S*)?")
_ADDRESS = re.compile(r"\S@[^\s@]+\.\w|://|^www\.")
_NOTE = re.compile(r"^(#|//|\*|\(.*\)$)|:( |$)")
_NOTE_WORDS = re.compile(
    rf"^({_TOTALS}|notes?|notas?|source|fonte|exported|generated|printed|(last )?updated|page \d+|end of)\b"
    r"|\b(division|divisao|wait(ing)? ?list)\b|^\d+ (rows|records|players|entrants)\b"
    r"|^(sum|soma|count|average|mean|media)( \d+)*$"
)
_TITLE_WORDS = re.compile(
    r"\b(\d{4}|18xx|open|league|cup|tournament|championship|convention|season|list|sign ?ups?|entrants"
    r"|players|names?|liga|torneio|campeonato|lista|inscricoes|nome)\b"
)
_GARBLED = re.compile(
    r"[\ufffd\xaf\xb3\xb9\xbe\u02dc\u0192\u2020\u2021\u2030]|[£¥¿][^\W\d]|[^\W\d][£¥¿]"
    r"|[ÃÅ][\xa1-\xbf]|â€|\w\?+\w|^\?\w"
)
"""Signs that Windows-1252 has where other encodings have letters, UTF-8 read as it, and lost letters."""


def is_total(cell: str) -> bool:
    return bool(_TOTAL.fullmatch(plain(cell)))


def says_not_playing(cell: str) -> bool:
    """Whether this is a label such as Waitlist, perhaps with a count."""
    return bool(_NOT_PLAYING.fullmatch(plain(cell).rstrip("0123456789 ")))


def division_named(cell: str) -> str:
    """The division that a label such as Division A opens, if it is one."""
    if found := _DIVISION.fullmatch(cell):
        return found[1]
    return cell.strip(" :-=*") if _NAMED_DIVISION.fullmatch(plain(cell)) else ""


def is_section(cell: str) -> bool:
    return bool(_SECTION.fullmatch(plain(cell)))


def is_placeholder(cell: str) -> bool:
    only_marks = not cell.strip("-\u2013\u2014_.?*/ ")
    return only_marks or bool(_ERROR.fullmatch(cell) or _PLACEHOLDER.fullmatch(plain(cell)))


def is_wording(cell: str) -> bool:
    """False for a number, a date, a tick box and an address."""
    return not (_FIGURES.fullmatch(cell) or _ADDRESS.search(cell) or cell in ("TRUE", "FALSE"))


def is_note(cell: str) -> bool:
    return len(cell.split()) > MAX_NAME_WORDS or bool(_NOTE.search(cell) or _NOTE_WORDS.search(plain(cell)))


def is_title(cell: str) -> bool:
    return bool(_TITLE_WORDS.search(plain(cell)))


def is_garbled(cell: str) -> bool:
    """Whether some program has already lost letters, or read them in the wrong encoding."""
    return bool(_GARBLED.search(cell))
