"""The result of a combat: who wins, what the winner takes, and where the army ends up."""

from collections.abc import Iterator

from roundhouse_civilization.rules.core import moments, queries
from roundhouse_civilization.rules.core.cities import conquer_or_liberate, take_over
from roundhouse_civilization.rules.core.control import (
    defeat,
    defeat_barbarian,
    notify_victim,
    wonder_changes_hands,
)
from roundhouse_civilization.rules.core.industry import cities_without_wonder
from roundhouse_civilization.rules.core.options import each_card, each_space
from roundhouse_civilization.rules.core.paths import Path, army_may_rest, obstacles
from roundhouse_civilization.rules.core.steps import Option, StepResult, action, decision, stored_as
from roundhouse_civilization.rules.core.tokens import exchange_token
from roundhouse_civilization.rules.core.trade import gain_trade, with_trade
from roundhouse_civilization.rules.core.triggers import trigger
from roundhouse_civilization.rules.hexes import Space, write_space
from roundhouse_civilization.rules.state import Figure, State
from roundhouse_kernel.messages import Words
from roundhouse_proto.civilization.v1 import events_pb2 as events
from roundhouse_proto.civilization.v1.pieces_pb2 import Combat

CAPITAL_PLUNDER_TRADE = 2


def totals(combat: Combat) -> tuple[int, int]:
    attack, defence = (sum(bonus.amount for bonus in side) for side in (combat.attack, combat.defence))
    return combat.attack_die + attack, combat.defence_die + defence


def with_totals(combat: Combat) -> Combat:
    """A copy for clients. Stored events leave the totals out, since they follow from the rest."""
    attack, defence = totals(combat)
    shown = Combat(attack_total=attack, defence_total=defence)
    shown.MergeFrom(combat)
    return shown


@action
def settle_combat(state: State, seat: int, figure: Figure, trail: Path) -> StepResult:
    """Compare the totals and apply the result. The defender wins a tie."""
    combat = state.combat
    assert combat is not None
    attack, defence = totals(combat)
    yield events.CombatEnded(seat=seat, attack=attack, defence=defence, won=attack > defence, combat=combat)
    if attack > defence:
        yield from trigger(moments.attack_won, state, seat, combat.target)
        yield from _win(state, combat, figure, trail[-1])
        yield step_back(seat, figure, trail)
    else:
        yield from defeat([figure])
    yield from notify_victim(state, seat, combat.defender if combat.HasField("defender") else None)


def _win(state: State, combat: Combat, army: Figure, space: Space) -> StepResult:
    seat = army.seat
    if combat.target == "barbarian":
        yield from defeat_barbarian(state, seat, queries.barbarians_at(state, space)[0])
        yield gain_trade(seat, 1)
        return
    if combat.HasField("figure"):
        yield from defeat([Figure.read(combat.figure)])
        return
    yield from defeat([figure for figure in queries.figures_at(state, space) if figure.seat != seat])
    if combat.target == "token":
        instead = trigger(moments.token_beaten, state, seat, army, space)
        yield from instead or [exchange_token(seat, space, in_combat=True)]
    elif combat.target == "capital":
        yield from (plunder(seat, combat.defender, CAPITAL_PLUNDER_TRADE), capture_wonder(seat, space))
    elif combat.target == "city" and state.board.lands[space].city_state:
        yield conquer_or_liberate(seat, space)
    else:
        yield take_over(seat, space, in_combat=True)


@decision(Words("civ.ask.plunder", "Take a trade token from the defender?"), optional=True)
def plunder(state: State, seat: int, rival: int, count: int) -> Iterator[Option]:
    return each_card(
        state,
        rival,
        with_trade(state, rival) if count else (),
        Words("civ.pick.plunder", "Take a trade token from their {name}"),
        lambda position: (
            events.TradeChanged(seat=rival, position=position, change=-1),
            gain_trade(seat, 1),
            plunder(seat, rival, count - 1),
        ),
    )


@decision(Words("civ.ask.carry_off_wonder", "Which of your cities gets the capital's wonder?"))
@stored_as("carry_off_wonder")
def capture_wonder(state: State, seat: int, space: Space) -> Iterator[Option]:
    def move_to(city: Space) -> StepResult:
        wonder = state.wonders[space]
        yield events.WonderPlaced(wonder=wonder, space=write_space(city))
        yield from wonder_changes_hands(state, wonder, state.holder(space), seat, city)

    sites = cities_without_wonder(state, seat) if space in state.wonders else []
    return each_space(state, sites, Words("civ.pick.site_wonder", "Put the wonder at {at}"), move_to)


@action
def step_back(state: State, seat: int, figure: Figure, trail: Path) -> StepResult:
    """If an enemy remains, move the army back along its path to where it may rest, or to its card."""
    if state.figures.get(figure) == trail[-1] and not army_may_rest(state, seat, trail[-1]):
        retreat_to = next((space for space in reversed(trail) if army_may_rest(state, seat, space)), None)
        if not retreat_to and len(trail) > 1 and _only_caravans_met(state, seat, trail[0]):
            retreat_to = trail[0]
        yield events.FigureMoved(
            figure=figure.message(), space=write_space(retreat_to) if retreat_to else None
        )


def _only_caravans_met(state: State, seat: int, space: Space) -> bool:
    """Whether only rival caravans are on the space. An army that started among them may go back there."""
    return {obstacle.kind for obstacle in obstacles(state, seat, space)} == {"caravan"}
