"""A position: all that a search needs to know, and its JSON and protobuf forms."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from roundhouse_kernel.messages import Refusal
from roundhouse_proto.routes.v1 import routes_pb2
from roundhouse_rail.board import Board
from roundhouse_rail.components import Train
from roundhouse_rail.layout import Layout, Token
from roundhouse_rail.registry import rail_title, rail_titles
from roundhouse_rail.spec import OptionalRule, Spec
from roundhouse_rail.state import Corporation, State
from roundhouse_rail.tiles import Tile

_FIELDS = frozenset(routes_pb2.Position.DESCRIPTOR.fields_by_name)
_TOKEN_FIELDS = frozenset(routes_pb2.Token.DESCRIPTOR.fields_by_name)
_PINNED_FIELDS = frozenset(routes_pb2.PinnedRoute.DESCRIPTOR.fields_by_name)
_ONLY_TEXT = frozenset([str])
_MAX_QUOTE_LENGTH = 40


class PositionToken(NamedTuple):
    hex: str
    city: int
    owner: str


class PinnedRoute(NamedTuple):
    train: str
    hexes: Sequence[str]
    bypassed: Sequence[str] = ()


class Position(NamedTuple):
    """Mirrors `routes_pb2.Position`, but is quicker to read. `checks.check` says whether it can exist."""

    phase: str
    corporation: str
    trains: Sequence[str]
    tiles: Mapping[str, str]
    tokens: Sequence[PositionToken]
    name: str = ""
    pinned: Sequence[PinnedRoute] = ()
    time_limit_ms: int | None = None
    title: str = ""
    """Empty for the default title."""

    @property
    def spec(self) -> Spec:
        """Refuses a title that is not a rail title."""
        return spec_named(self.title)

    @classmethod
    def from_state(cls, state: State, corporation: Corporation | None = None) -> "Position":
        """The position of the operating corporation, unless another is given."""
        corporation = corporation or state.operator
        return cls(
            phase=state.phase,
            corporation=corporation.id,
            trains=corporation.trains,
            tiles={hex: f"{tile}/{rotation}" for hex, (tile, rotation) in state.tiles.items()},
            tokens=[PositionToken(token.hex, token.city, token.owner) for token in state.tokens],
            title=state.spec.id,
        )

    @classmethod
    def from_json(cls, value: Any) -> "Position":
        """Refuses parsed JSON of another shape."""
        _require_object(value, "position", _FIELDS)
        title = "" if value.get("title") is None else _text(value["title"], "title", f'"{rail_title().id}"')
        trains, tiles, tokens = value.get("trains", []), value.get("tiles", {}), value.get("tokens", [])
        if not isinstance(trains, list):
            raise _malformed("trains", '["4", "D"]')
        try:
            "".join(dict.values(tiles))  # The quickest test that it is an object of strings.
        except TypeError:
            raise _malformed("tiles", '{"A1": "57/1"}') from None
        if not isinstance(tokens, list):
            raise _malformed("tokens", f'[{{"hex": "A1", "city": 0, "owner": {_example_owner(title)}}}]')
        return cls(
            _text(value.get("phase", ""), "phase", '"4"'),
            _text(value.get("corporation", ""), "corporation", _example_owner(title)),
            [_text(train, "trains", '["4", "D"]') for train in trains],
            tiles,
            _tokens(tokens, title),
            _name(value.get("name")),
            _pinned(value["pinned"]) if "pinned" in value else (),
            _time_limit(value["time_limit_ms"]) if "time_limit_ms" in value else None,
            title,
        )

    @classmethod
    def from_message(cls, message: routes_pb2.Position) -> "Position":
        return cls(
            phase=message.phase,
            corporation=message.corporation,
            trains=list(message.trains),
            tiles=dict(sorted(message.tiles.items())),
            tokens=[PositionToken(token.hex, token.city, token.owner) for token in message.tokens],
            name=message.name,
            pinned=tuple(
                PinnedRoute(route.train, list(route.hexes), tuple(route.bypassed)) for route in message.pinned
            ),
            time_limit_ms=message.time_limit_ms if message.HasField("time_limit_ms") else None,
            title=message.title,
        )

    def face(self, hex: str) -> Tile:
        """What lies on a hex of a position that has been checked."""
        return face_of(self.spec.board, hex, self.tiles.get(hex, ""))

    def layout(self) -> Layout:
        """The map of a position that has been checked. Tokens fill their cities' slots in order."""
        tiles = {hex: (laid[:-2], int(laid[-1])) for hex, laid in self.tiles.items()}
        placed: list[Token] = []
        for hex, city, owner in self.tokens:
            slot = sum((token.hex, token.city) == (hex, city) for token in placed)
            placed.append(Token(owner, hex, city, slot, len(placed)))
        return Layout.of(self.spec.board, tiles, placed)

    def message(self) -> routes_pb2.Position:
        return routes_pb2.Position(
            name=self.name,
            phase=self.phase,
            corporation=self.corporation,
            trains=self.trains,
            tiles=self.tiles,
            tokens=[routes_pb2.Token(**token._asdict()) for token in self.tokens],
            pinned=[routes_pb2.PinnedRoute(**route._asdict()) for route in self.pinned],
            time_limit_ms=self.time_limit_ms,
            title=self.title,
        )

    def canonical_request(self) -> routes_pb2.FindRunRequest:
        """A cache's key: the same whatever the name, the tokens' order or the default title's spelling."""
        title = "" if self.spec is rail_title() else self.title
        return routes_pb2.FindRunRequest(
            position=self._replace(name="", tokens=sorted(self.tokens), title=title).message()
        )


def face_of(board: Board, hex: str, laid: str) -> Tile:
    """The face of a tile such as `57/1`, or the printed one if `laid` is empty."""
    return board.face(laid[:-2], int(laid[-1])) if laid else board.hexes[hex].printed


@cache
def token_owners(spec: Spec) -> tuple[str, ...]:
    """The corporations that have stations of their own, and then the markers."""
    return (*(id for id, each in spec.corporations.items() if each.station_prices), *spec.board.markers)


@cache
def train_types(spec: Spec) -> Mapping[str, Train]:
    """A position names no optional rules, so it may have the trains that any of them adds."""
    trains = dict(spec.trains)
    for rule in spec.options:
        if isinstance(rule, OptionalRule):
            trains |= {id: each for id, each in rule.changes.get("trains", {}).items() if id not in trains}
    return trains


def require_among(known: Collection[str], value: str, field: str) -> None:
    if value not in known:
        raise Refusal(
            "position_unknown_value",
            "{field}: this must be one of {known}, not {value}.",
            field=field,
            known=", ".join(known),
            value=quoted(value),
        )


def quoted(text: str) -> str:
    """A user's text, made short and printable for a refusal."""
    return repr(text if len(text) <= _MAX_QUOTE_LENGTH else text[:_MAX_QUOTE_LENGTH] + "…")


@cache  # Refusals are not cached, so this and the tables below hold only the titles that exist.
def spec_named(title: str) -> Spec:
    if title:
        require_among(rail_titles(), title, "title")
    return rail_title(title)


@cache
def _known_tokens(title: str) -> dict[str, dict[int, dict[str, PositionToken]]]:
    spec = spec_named(title)
    return {
        id: {
            city: {owner: PositionToken(id, city, owner) for owner in token_owners(spec)}
            for city in range(len(hex.printed.stops))
        }
        for id, hex in spec.board.hexes.items()
    }


@cache
def _example_owner(title: str) -> str:
    return f'"{token_owners(spec_named(title))[0]}"'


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


def _tokens(values: list[Any], title: str) -> list[PositionToken]:
    """Tokens in the usual form are looked up, which is several times quicker than parsing them."""
    tokens = _known_tokens(title)
    try:
        known = [
            tokens[value["hex"]][city][value["owner"]]
            for value in values
            if type(city := value["city"]) is int and len(value) == len(_TOKEN_FIELDS)
        ]
    except (KeyError, TypeError):
        known = []
    if len(known) == len(values):
        return known
    return [_token(value, index, title) for index, value in enumerate(values)]


def _token(value: Any, index: int, title: str) -> PositionToken:
    _require_object(value, f"tokens[{index}]", _TOKEN_FIELDS)
    hex, city, owner = value.get("hex"), value.get("city", 0), value.get("owner")
    if type(hex) is not str:
        raise _malformed(f"tokens[{index}].hex", '"A1"')
    if type(owner) is not str:
        raise _malformed(f"tokens[{index}].owner", _example_owner(title))
    return PositionToken(hex, _integer(city, f"tokens[{index}].city", "0"), owner)


def _pinned(values: Any) -> tuple[PinnedRoute, ...]:
    if not isinstance(values, list | None):
        raise _malformed("pinned", '[{"train": "2", "hexes": ["A1", "B2", "C3"]}]')
    return tuple(_pinned_route(value, f"pinned[{index}]") for index, value in enumerate(values or ()))


def _pinned_route(value: Any, field: str) -> PinnedRoute:
    _require_object(value, field, _PINNED_FIELDS)
    hexes = _hexes(value.get("hexes"), f"{field}.hexes", '["A1", "B2", "C3"]')
    bypassed = [] if value.get("bypassed") is None else value["bypassed"]
    train = _text(value.get("train"), f"{field}.train", '"4"')
    return PinnedRoute(train, hexes, tuple(_hexes(bypassed, f"{field}.bypassed", '["B2"]')))


def _hexes(value: Any, field: str, example: str) -> list[str]:
    if not isinstance(value, list) or not _ONLY_TEXT.issuperset(map(type, value)):
        raise _malformed(field, example)
    return value


def _time_limit(value: Any) -> int | None:
    return None if value is None else _integer(value, "time_limit_ms", "500")


def _integer(value: Any, field: str, example: str) -> int:
    if type(value) is not int and not (type(value) is float and value.is_integer()):
        raise _malformed(field, example)
    return int(value)


def _text(value: Any, field: str, example: str) -> str:
    """People write the 4 train and phase 4 as numbers too."""
    if type(value) is str:
        return value
    if type(value) is not int:
        raise _malformed(field, example)
    return str(value)


def _name(value: Any) -> str:
    """JSON can spell half of a surrogate pair, which no message can carry."""
    return "" if value is None else _text(value, "name", '"my board"').encode(errors="replace").decode()


def _malformed(field: str, example: str) -> Refusal:
    return Refusal("position_misshapen", "{field}: write it like {example}.", field=field, example=example)
