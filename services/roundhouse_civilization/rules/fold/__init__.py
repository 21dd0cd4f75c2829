"""From events to a state. The fold decides nothing, so an old log opens under newer rules."""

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
"""Common events that bring no component into effect for anybody, and take none out."""


def evolve(state: State, event: Message) -> None:
    _APPLY[type(event)](state, event)
    if state.turn.barbarians_active:
        game.record_barbarian_loss(state, event)
    # Copies share their memos, so a stale one is replaced and never cleared.
    state.memo = {}
    if type(event) not in _KEEP_ACTIVE_EFFECTS:
        state.in_effect = {}


def next_turn(state: State) -> Turn:
    """The service runs on to the next decision by itself, so a game never settles."""
    if state.end or not state.task_stack:
        return Turn("over")
    return Turn(state.task_stack[-1].step, (state.task_stack[-1].arguments["seat"],), (SERVICE,))


FOLD = Fold(empty=State, evolve=evolve, copy=State.copy, next=next_turn, envelope_field="civilization")
