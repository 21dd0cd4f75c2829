"""Applies the events of the game as a whole: set-up, turns, decks, dice and combats."""

from copy import deepcopy

from google.protobuf.message import Message

from roundhouse_civilization.rules.components import FOCUS_CARDS
from roundhouse_civilization.rules.fold.players import update
from roundhouse_civilization.rules.state import Player, Resolving, State, TurnState
from roundhouse_civilization.rules.task_messages import read_task
from roundhouse_kernel.rules import Appliers
from roundhouse_proto.civilization.v1 import events_pb2 as events
from roundhouse_proto.civilization.v1.pieces_pb2 import Combat

EVENTS: Appliers[State] = Appliers()


@EVENTS.on(events.TableSet)
def _(state: State, event: events.TableSet) -> None:
    state.players = [Player(leader) for leader in event.leaders]
    state.first, state.victory_cards = event.first, tuple(event.victory_cards)
    state.explore_anywhere, state.round_limit = event.explore_anywhere, event.round_limit


@EVENTS.on(events.SecretsDealt)
def _(state: State, event: events.SecretsDealt) -> None:
    state.seed, state.dice = event.seed, tuple(event.dice)
    state.stack, state.face_down = tuple(event.stack), tuple(event.wonders)


@EVENTS.on(events.SecretsRedrawn)
def _(state: State, event: events.SecretsRedrawn) -> None:
    state.seed, state.dice = event.seed, ()
    state.stack, state.face_down = tuple(event.stack), tuple(event.wonders)


@EVENTS.on(events.PlansChanged)
def _(state: State, event: events.PlansChanged) -> None:
    state.task_stack = (*state.task_stack[: event.kept], *map(read_task, event.tasks))


@EVENTS.on(events.RoundBegan)
def _(state: State, event: events.RoundBegan) -> None:
    state.round = event.round


@EVENTS.on(events.TurnBegan)
def _(state: State, event: events.TurnBegan) -> None:
    state.turn = TurnState(event.seat)


@EVENTS.on(events.DialTurned)
def _(state: State, event: events.DialTurned) -> None:
    state.turn = TurnState(barbarians_active=event.icon in ("barbarian_move", "barbarian_spawn"))


@EVENTS.on(events.CardResolving)
def _(state: State, event: events.CardResolving) -> None:
    state.resolving = Resolving(event.seat, event.position, FOCUS_CARDS[event.card], event.slot)
    if state.players[event.seat].barbarian_losses:
        update(state, event.seat, barbarian_losses=())


@EVENTS.on(events.CardResolved)
def _(state: State, event: events.CardResolved) -> None:
    state.resolving = None


@EVENTS.on(events.AbilityUsed)
def _(state: State, event: events.AbilityUsed) -> None:
    state.turn = state.turn._replace(used=state.turn.used | {(event.seat, event.source)})
    if state.resolving:
        state.resolving = state.resolving._replace(used=state.resolving.used + (event.source,) * event.amount)


@EVENTS.on(events.TileDrawn)
def _(state: State, event: events.TileDrawn) -> None:
    state.stack, state.drawn = state.stack[:-1], (*state.drawn, event.tile)
    state.drawn_for = event.seat if event.secret else None


@EVENTS.on(events.TileReturned)
def _(state: State, event: events.TileReturned) -> None:
    state.drawn = tuple(tile for tile in state.drawn if tile != event.tile)
    state.stack = (event.tile, *state.stack) if event.to_top else (*state.stack, event.tile)
    state.returned |= {event.tile}


@EVENTS.on(events.WonderRevealed)
def _(state: State, event: events.WonderRevealed) -> None:
    state.aged -= {state.on_offer.get(event.type)}
    state.on_offer = {type: id for type, id in {**state.on_offer, event.type: event.wonder}.items() if id}
    state.face_down = tuple(wonder for wonder in state.face_down if wonder != event.wonder)
    state.seen_wonders |= {event.wonder}


@EVENTS.on(events.WonderAged)
def _(state: State, event: events.WonderAged) -> None:
    state.aged |= {event.wonder}


@EVENTS.on(events.DieRolled)
def _(state: State, event: events.DieRolled) -> None:
    state.rolls += 1
    if state.combat:
        setattr(_mutable_combat(state), f"{event.purpose}_die", event.value)


@EVENTS.on(events.CombatBegan)
def _(state: State, event: events.CombatBegan) -> None:
    state.combat = event.combat


@EVENTS.on(events.CombatBoosted)
def _(state: State, event: events.CombatBoosted) -> None:
    combat = _mutable_combat(state)
    (combat.attack if event.seat == combat.army.seat else combat.defence).append(event.bonus)


@EVENTS.on(events.CombatEnded)
def _(state: State, event: events.CombatEnded) -> None:
    assert state.combat is not None
    if event.won:
        attacker = state.players[event.seat]
        capitals = attacker.capitals_beaten + (state.combat.target == "capital")
        update(
            state, event.seat, capitals_beaten=capitals, best_attack=max(attacker.best_attack, event.attack)
        )
        state.turn = state.turn._replace(attack_won=True)
    state.combat = None


@EVENTS.on(events.GameEnded)
def _(state: State, event: events.GameEnded) -> None:
    state.end = event


def record_barbarian_loss(state: State, event: Message) -> None:
    """Record the event if it is a player's loss. Call it only while the barbarians are moving or spawning."""
    match event:
        case events.TokenRemoved() | events.TokenFlipped() | events.CityRemoved():
            seat = event.seat
        case events.TradeChanged() if event.change < 0:
            seat = event.seat
        case events.FigureMoved(defeated=True):
            seat = event.figure.seat
        case _:
            return
    update(state, seat, barbarian_losses=(*state.players[seat].barbarian_losses, event))


def _mutable_combat(state: State) -> Combat:
    """Replace the combat with a copy that may be changed, since copies of the state share the old one."""
    assert state.combat is not None
    state.combat = deepcopy(state.combat)
    return state.combat
