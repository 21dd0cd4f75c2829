"""What a column's heading says that it holds."""

import re
import unicodedata
from typing import TypeAlias

from roundhouse_proto.api.v1 import tournaments_pb2 as api

Role: TypeAlias = "api.ColumnRole.ValueType"

NAME, FIRST_NAME, LAST_NAME = api.COLUMN_ROLE_NAME, api.COLUMN_ROLE_FIRST_NAME, api.COLUMN_ROLE_LAST_NAME
USERNAME, PLAYER, BOT = api.COLUMN_ROLE_USERNAME, api.COLUMN_ROLE_PLAYER, api.COLUMN_ROLE_BOT
DIVISION, IGNORED = api.COLUMN_ROLE_DIVISION, api.COLUMN_ROLE_UNSPECIFIED
NAMES = frozenset({NAME, FIRST_NAME, LAST_NAME})


def plain(text: str) -> str:
    """Lower-case words without accents or punctuation."""
    if not text.isascii():
        text = "".join(
            char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char)
        )
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


def _key(heading: str) -> str:
    """A remark in brackets and a form's way of asking do not change what a column holds."""
    words = plain(re.sub(r"\([^()]*\)", "", heading))
    asking = r"(what is |what s |please enter |enter |qual e )?(your |(o )?(seu|teu) |(a )?(sua|tua) )"
    return re.sub(f"^{asking}", "", words).replace(" ", "")


def _keys(headings: str) -> list[str]:
    return [_key(heading) for heading in headings.split(",")]


SPELLINGS = {
    NAME: _keys(
        "name, names, full name, player name, entrant name, display name, real name, participant name, "
        "first and last name, entrant, participant, nome, nomes, nome completo, nome e apelido, "
        "nome do jogador, participante, inscrito, nombre, nombre completo, nom, naam, imię i nazwisko, "
        "jméno, имя, фио, 名前, 氏名, 姓名, jogador, jugador, joueur, spieler"
    ),
    FIRST_NAME: _keys("first name, given name, forename, primeiro nome, nome próprio, prénom, vorname, imię"),
    LAST_NAME: _keys(
        "last name, family name, surname, apelido, último nome, sobrenome, apellido, apellidos, nachname, "
        "nazwisko, příjmení, фамилия"
    ),
    DIVISION: _keys("division, div, divisão, escalão"),
    USERNAME: _keys("username, account, nome de utilizador, utilizador, nome de usuário, usuário"),
    PLAYER: _keys("player id, account id, id do jogador, player"),
    BOT: _keys("bot"),
}
"""By role, the likeliest heading first."""
ROLES = {spelling: role for role, spellings in SPELLINGS.items() for spelling in spellings}

_NAMES_IF_NO_OTHER = _keys("player, players, entrants, participants, jogadores, participantes, inscritos")
_TIMESTAMPS = _keys("timestamp, submitted, submitted at, completion time, carimbo de data/hora")
_EMAILS = _keys("email, email address, endereço de email, correio eletrónico")
_OTHERS = _keys(
    "no, nr, number, id, club, clube, team, country, país, city, phone, telefone, rating, rank, points, "
    "score, paid, notes, comments, status, date, handle, nickname, discord"
)


def role_of(heading: str) -> tuple[Role, int]:
    """Return the role, and the heading's rank among that role's spellings."""
    key = _key(heading)
    if role := ROLES.get(key):
        return role, SPELLINGS[role].index(key)
    if "?" in heading and {"division", "divisao"} & set(plain(heading).split()):
        return DIVISION, len(SPELLINGS[DIVISION])
    return IGNORED, 0


def may_hold_names(heading: str) -> bool:
    return _key(heading) in _NAMES_IF_NO_OTHER


def is_timestamp(heading: str) -> bool:
    return _key(heading) in _TIMESTAMPS


def is_email(heading: str) -> bool:
    return _key(heading) in _EMAILS


def is_known(heading: str) -> bool:
    key = _key(heading)
    return key in ROLES or any(key in keys for keys in (_NAMES_IF_NO_OTHER, _TIMESTAMPS, _EMAILS, _OTHERS))
