"""Applies events to a state. The fold checks no rule, so an old log opens under newer rules."""

from google.protobuf.message import Message

from roundhouse_civilization.rules.fold import game, pieces, players
from roundhouse_civilization.rules.state import State
from roundhouse_kernel.rules import Fold, Turn
from roundhouse_proto.civilization.v1 import events_pb2 as events

SERVICE = "civilization"
_APPLY = game.EVENTS | pieces.EVENTS | players.EVENTS
_KEEP_ACTIVE_EFFECTS = frozenset(
    {
        events.AbilityUsed,
        events.BarbarianMoved,
        events.CaravanArrived,
        events.CardReset,
        events.CombatBegan,
        events.CombatBoosted,
        events.CombatEnded,
        events.DieRolled,
        events.FigureMoved,
        events.PlansChanged,
        events.ResourceChanged,
        events.TechMoved,
        events.TokenFlipped,
        events.TradeChanged,
        events.TurnBegan,
    }
)
"""Frequent events that cannot change which components are in effect, so `State.in_effect` stays valid."""


def evolve(state: State, event: Message) -> None:
    _APPLY[type(event)](state, event)
    if state.turn.barbarians_active:
        game.record_barbarian_loss(state, event)
    # Copies of a state share their caches, so a stale cache is replaced and never cleared.
    state.memo = {}
    if type(event) not in _KEEP_ACTIVE_EFFECTS:
        state.in_effect = {}


def next_turn(state: State) -> Turn:
    """Whose move it is. Every batch runs to the next decision, so the game never waits for the service."""
    if state.end or not state.task_stack:
        return Turn("over")
    return Turn(state.task_stack[-1].step, (state.task_stack[-1].arguments["seat"],), (SERVICE,))


FOLD = Fold(empty=State, evolve=evolve, copy=State.copy, next=next_turn, envelope_field="civilization")
