"""Reads and checks an export's file."""

import re
from collections.abc import Collection, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from roundhouse_kernel import json_codec
from roundhouse_kernel.endings import BY_MOVES
from roundhouse_kernel.files import read_game
from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.names import without_controls
from roundhouse_kernel.rules import Playable
from roundhouse_kernel.yield_points import checkpointed
from roundhouse_operations.rules.exports.action import Action, as_id
from roundhouse_operations.rules.exports.replay import Replay, changes_game
from roundhouse_operations.rules.exports.undo import NumberedAction, surviving
from roundhouse_operations.rules.rule_revisions import earlier_rules, needs_earlier_rules
from roundhouse_proto.rail.v1.pieces_pb2 import Options
from roundhouse_proto.result.v1.result_pb2 import Result
from roundhouse_rail.lookup import truncated
from roundhouse_rail.registry import rail_title
from roundhouse_rail.state import State

MAX_ACTIONS = 50_000
EXTENSION_KEY = "roundhouse"
"""The top-level key for Roundhouse's own data, which the format of 18xx.games has no place for."""


class ExportEntry(NamedTuple):
    """An action that was not undone: its id, and the game actions among it and its `auto_actions`."""

    id: int
    plays: list[Action]


@dataclass(frozen=True)
class Export:
    title: str
    players: list[str]
    player_ids: list[str]
    options: Options
    entries: list[ExportEntry]
    result: Result | None = None
    seed: bytes | None = None
    by_earlier_rules: bool = False

    def play(self, table: Playable[State]) -> None:
        """Replay the game.

        A stopped game's final `end_game` is skipped: it is for 18xx.games, and was no vote.
        """
        stopped = self.result is not None and self.result.ending not in BY_MOVES
        entries = self.entries
        if stopped and entries and [play.type for play in entries[-1].plays] == ["end_game"]:
            entries = entries[:-1]
        for _ in replace(self, entries=entries).steps(table):
            pass

    def steps(self, table: Playable[State]) -> Iterator[int]:
        """Replay action by action, yielding the id of each once it is played."""
        replay = Replay(table, self.player_ids)
        upcoming = iter([action for entry in self.entries for action in entry.plays][1:])
        for id, plays in self.entries:
            for action in checkpointed(plays):
                try:
                    with earlier_rules(table.state) if self.by_earlier_rules else nullcontext():
                        replay.apply(action, next(upcoming, None))
                except Refusal as refusal:
                    raise Refusal(
                        "illegal_action",
                        "Action {id} ({type}) is refused: {reason} [{rule}]",
                        id=id,
                        type=truncated(action.type),
                        reason=refusal.words.in_currency(table.state.spec.currency).with_names(self.players),
                        rule=refusal.code,
                    ) from refusal
            yield id


def read(data: bytes, titles: Collection[str]) -> Export:
    game = read_game(data, titles)
    spec = rail_title(game["title"])
    settings = game["settings"] if isinstance(game.get("settings"), dict) else {}
    options = Options(
        optional_rules=Action(settings).texts("optional_rules") if settings.get("optional_rules") else ()
    )
    spec.with_rules(options.optional_rules)
    names, ids = _players(_required_list(game, "players"))
    for hook in spec.hooks.read_seed:
        hook(_seed(settings.get("seed"), game.get("id")), options)
    entries, result = list(_entries(_required_list(game, "actions"))), _result(game.get(EXTENSION_KEY))
    return Export(spec.id, names, ids, options, entries, result, by_earlier_rules=needs_earlier_rules(game))


def _result(own: Any) -> Result | None:
    if not isinstance(own, dict) or own.get("result") is None:
        return None
    return json_codec.from_document(own["result"], Result(), path=f"{EXTENSION_KEY}.result")


def _required_list(game: dict[str, Any], field: str) -> list[Any]:
    if not isinstance(part := game.get(field), list):
        raise Refusal(
            "export_incomplete", "The export has no list of {field}. Export the game again.", field=field
        )
    return part


def _players(players: list[Any]) -> tuple[list[str], list[str]]:
    if not all(isinstance(player, dict) and isinstance(player.get("name"), str) for player in players):
        raise Refusal("nameless_player", "Each of the export's players must have a name.")
    names = [without_controls(player["name"]) for player in players]
    ids = [as_id(player["name"] if player.get("id") is None else player["id"]) for player in players]
    if len(set(names)) < len(names) or len(set(ids)) < len(ids):
        raise Refusal("same_player_twice", "Two of the export's players have the same name or id.")
    return names, ids


def _seed(seed: Any, game_id: Any) -> int:
    if seed in (None, ""):
        digits = re.search("[0-9]{1,100}", str(game_id))
        return int(digits[0]) if digits else 0
    if isinstance(seed, float) and seed.is_integer() and abs(seed) <= 2**53:
        return int(seed)
    if not re.fullmatch("-?[0-9]{1,100}", str(seed)):
        raise Refusal("bad_seed", "The export's settings.seed must be a whole number.")
    return int(seed)


def _entries(actions: list[Any]) -> Iterator[ExportEntry]:
    for id, action in checkpointed(surviving(_numbered(actions))):
        follow = _auto_actions(action)
        if follow or not action.type.startswith("program_"):
            yield ExportEntry(id, [play for play in (action, *follow) if changes_game(play)])


def _numbered(actions: list[Any]) -> Iterator[NumberedAction]:
    """Each action with its id, after checking the ids and types that resolving undos depends on."""
    last, total = 0, 0
    for fields in checkpointed(actions):
        try:
            action = Action(fields)
            id = action.number("id") if action.has("id") else last + 1
            if id <= last and total:
                raise Refusal("ids_out_of_order", "The ids of actions must increase.")
            if action.type == "undo" and action.has("action_id"):
                action.number("action_id")
            total += len([part.type for part in (action, *_auto_actions(action))])
        except Refusal as refusal:
            id = fields["id"] if isinstance(fields, dict) and isinstance(fields.get("id"), int) else last + 1
            raise Refusal(
                "broken_action", "Action {id} is broken: {reason}", id=id, reason=refusal.words
            ) from refusal
        if total > MAX_ACTIONS:
            raise Refusal("too_many_actions", "An export has at most {limit} actions.", limit=MAX_ACTIONS)
        last = id
        yield id, action


def _auto_actions(action: Action) -> list[Action]:
    return [Action(fields) for fields in action.items("auto_actions")] if action.has("auto_actions") else []
