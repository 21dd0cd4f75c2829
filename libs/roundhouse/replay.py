"""Replays an 18xx.games export, in process or through a gateway, and traces the state after each action."""

from collections.abc import Iterator, Sequence
from typing import Any

from google.protobuf.message import Message

from roundhouse.client import Client
from roundhouse.titles import load_title
from roundhouse_kernel.envelope import unwrap
from roundhouse_operations.rules.exports.reading import Export
from roundhouse_proto.rail.v1.pieces_pb2 import Ending
from roundhouse_proto.rail.v1.view_pb2 import Corporation, View
from roundhouse_rail.fold import empty, evolve
from roundhouse_rail.registry import rail_title
from roundhouse_rail.state import State

TraceLine = dict[str, Any]


class LocalTable:
    def __init__(self, export: Export) -> None:
        self._table = load_title(export.title).set_up(len(export.players), export.options, b"")
        self.state: State = self._table.state

    def play(self, seat: int, move: Message) -> None:
        self._table.play(seat, move)

    def observe(self) -> tuple[View, Sequence[int]]:
        view = load_title(self.state.spec.id).title.view(self.state, ())
        assert isinstance(view, View)
        return view, self._table.turn.seats


class RemoteTable:
    """The services decide every move. Their events are folded here only to interpret the export's actions."""

    def __init__(self, export: Export, client: Client, *, private: bool) -> None:
        self._client = client
        self._game = client.create_game(export.title, len(export.players), export.options, private=private)
        self._version = 0
        self.state = empty()
        self._catch_up()

    def play(self, seat: int, move: Message) -> None:
        self._client.play(self._game, self._version, move, seat)
        self._catch_up()

    def observe(self) -> tuple[View, Sequence[int]]:
        game = self._client.game(self._game)
        return game.state.rail, game.to_act

    def _catch_up(self) -> None:
        for update in self._client.events(self._game, after=self._version):
            self._version = update.version
            for fact in update.facts:
                if event := unwrap(fact.event):
                    evolve(self.state, event)


def trace(export: Export, table: LocalTable | RemoteTable) -> Iterator[TraceLine]:
    """A line for each action, then the result."""
    for id in export.steps(table):
        yield {"id": id, **_position(*table.observe(), export.player_ids)}
    yield _result(table.observe()[0], export.player_ids)


def _result(view: View, ids: Sequence[str]) -> TraceLine:
    return {
        "result": {id: player.worth for id, player in zip(ids, view.players, strict=True)},
        "end": Ending.Name(view.ending).removeprefix("ENDING_").lower() if view.ending else None,
    }


def _position(view: View, to_act: Sequence[int], ids: Sequence[str]) -> TraceLine:
    return {
        "round": view.round,
        "phase": view.phase,
        "bank": view.bank,
        "acting": ids[to_act[0]] if to_act else None,
        "players": {
            id: {
                "cash": player.cash,
                "shares": {holding.corporation: holding.percent for holding in player.shares},
                "privates": list(player.privates),
            }
            for id, player in zip(ids, view.players, strict=True)
        },
        "corporations": {c.id: _corporation(c, view, ids) for c in view.corporations if c.founded},
        "tiles": {laid.hex: f"{laid.tile}/{laid.rotation}" for laid in view.tiles},
    }


def _corporation(corporation: Corporation, view: View, ids: Sequence[str]) -> TraceLine:
    owner = rail_title(view.title).corporations[corporation.id].token_owner
    return {
        "cash": corporation.cash,
        "price": corporation.cell.price,
        "president": ids[corporation.president],
        "trains": list(corporation.trains),
        "privates": list(corporation.privates),
        "tokens": sorted(token.hex for token in view.tokens if token.owner == owner),
    }
