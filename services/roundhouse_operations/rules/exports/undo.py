"""Resolves an export's undos and redos."""

from bisect import bisect_right
from collections.abc import Iterable

from roundhouse_kernel.messages import Refusal
from roundhouse_operations.rules.exports.action import Action

NumberedAction = tuple[int, Action]


def surviving(actions: Iterable[NumberedAction]) -> list[NumberedAction]:
    """The actions that were not undone, in order.

    Chat is never undone, and is kept only with `auto_actions`.
    """
    played: list[NumberedAction] = []
    chat: list[NumberedAction] = []
    undone: list[list[NumberedAction]] = []
    for id, action in actions:
        match action.type:
            case "message":
                chat += [(id, action)] if action.fields.get("auto_actions") else []
            case "undo":
                keep = _kept_by(action, played)
                undone.append(played[keep:])
                del played[keep:]
            case "redo" if undone:
                played += undone.pop()
            case "redo":
                raise Refusal("nothing_to_redo", "Action {id} is a redo, but nothing is undone.", id=id)
            case _:
                played.append((id, action))
                undone.clear()
    return sorted(played + chat, key=lambda numbered: numbered[0])


def _kept_by(undo: Action, played: list[NumberedAction]) -> int:
    if not undo.has("action_id"):
        return max(0, len(played) - 1)
    return bisect_right(played, undo.number("action_id"), key=lambda numbered: numbered[0])
