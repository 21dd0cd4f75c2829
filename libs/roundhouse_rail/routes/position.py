"""A position: all that a search needs to know, and the forms in which one travels."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from roundhouse_events.play.words import Refusal
from roundhouse_proto.routes.v1 import routes_pb2
from roundhouse_rail.state import State

_FIELDS = frozenset(routes_pb2.Position.DESCRIPTOR.fields_by_name)
_TOKEN_FIELDS = frozenset(routes_pb2.Token.DESCRIPTOR.fields_by_name)
_LONGEST_QUOTE = 40


class Token(NamedTuple):
    hex: str
    city: int
    owner: str


class PinnedRoute(NamedTuple):
    train: str
    hexes: Sequence[str]


class Position(NamedTuple):
    """As the message of the same name, but quicker to read. Whether it can exist is not yet known."""

    phase: str
    corporation: str
    trains: Sequence[str]
    tiles: Mapping[str, str]
    tokens: Sequence[Token]
    name: str = ""
    pinned: Sequence[PinnedRoute] = ()
    time_limit_ms: int | None = None

    @classmethod
    def from_state(cls, state: State) -> "Position":
        """That of the corporation which is operating."""
        return cls(
            phase=state.phase,
            corporation=state.operator.id,
            trains=state.operator.trains,
            tiles={hex: f"{tile}/{rotation}" for hex, (tile, rotation) in state.tiles.items()},
            tokens=[Token(token.hex, token.city, token.owner) for token in state.tokens],
        )

    @classmethod
    def from_json(cls, value: Any) -> "Position":
        """Refuses parsed JSON of another shape."""
        _require_object(value, "position", _FIELDS)
        trains, tiles, tokens = value.get("trains", []), value.get("tiles", {}), value.get("tokens", [])
        if not isinstance(trains, list):
            raise _misshapen("trains", '["4", "D"]')
        if not isinstance(tiles, dict) or not {str}.issuperset(map(type, tiles.values())):
            raise _misshapen("tiles", '{"G7": "57/1"}')
        if not isinstance(tokens, list):
            raise _misshapen("tokens", '[{"hex": "G7", "city": 0, "owner": "CPR"}]')
        return cls(
            phase=_text(value.get("phase", ""), "phase", '"4"'),
            corporation=_text(value.get("corporation", ""), "corporation", '"CPR"'),
            trains=[_text(train, "trains", '["4", "D"]') for train in trains],
            tiles=tiles,
            tokens=[_token(token, index) for index, token in enumerate(tokens)],
            name=_name(value.get("name")),
        )

    @classmethod
    def from_message(cls, message: routes_pb2.Position) -> "Position":
        return cls(
            phase=message.phase,
            corporation=message.corporation,
            trains=list(message.trains),
            tiles=dict(sorted(message.tiles.items())),
            tokens=[Token(token.hex, token.city, token.owner) for token in message.tokens],
            name=message.name,
        )

    def message(self) -> routes_pb2.Position:
        return routes_pb2.Position(
            name=self.name,
            phase=self.phase,
            corporation=self.corporation,
            trains=self.trains,
            tiles=self.tiles,
            tokens=[routes_pb2.Token(**token._asdict()) for token in self.tokens],
        )


def quoted(text: str) -> str:
    """A user's text, made short and printable for a refusal."""
    return repr(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…")


def _require_object(value: Any, field: str, known: frozenset[str]) -> None:
    if not isinstance(value, dict):
        raise Refusal("position_not_object", "{field}: this must be a JSON object.", field=field)
    if not known.issuperset(value):
        raise Refusal(
            "position_unknown_field",
            "{field}: there is no field {value}. The fields are {known}.",
            field=field,
            value=quoted(min(value.keys() - known)),
            known=", ".join(sorted(known)),
        )


def _token(value: Any, index: int) -> Token:
    _require_object(value, f"tokens[{index}]", _TOKEN_FIELDS)
    hex, city, owner = value.get("hex"), value.get("city", 0), value.get("owner")
    if type(hex) is not str:
        raise _misshapen(f"tokens[{index}].hex", '"G7"')
    if type(owner) is not str:
        raise _misshapen(f"tokens[{index}].owner", '"CPR"')
    if type(city) is not int and not (type(city) is float and city.is_integer()):
        raise _misshapen(f"tokens[{index}].city", "0")
    return Token(hex, int(city), owner)


def _text(value: Any, field: str, example: str) -> str:
    """People write the 4 train and phase 4 as numbers too."""
    if type(value) not in (str, int):
        raise _misshapen(field, example)
    return str(value)


def _name(value: Any) -> str:
    """JSON can spell half of a surrogate pair, which no message can carry."""
    return "" if value is None else _text(value, "name", '"my board"').encode(errors="replace").decode()


def _misshapen(field: str, example: str) -> Refusal:
    return Refusal("position_misshapen", "{field}: write it like {example}.", field=field, example=example)
