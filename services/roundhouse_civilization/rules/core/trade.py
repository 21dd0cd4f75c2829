"""Gaining and spending trade tokens and resources."""

from collections.abc import Iterator

from roundhouse_civilization.rules.components import CITY_STATES, MAX_TRADE, RESOURCES, name_of
from roundhouse_civilization.rules.core import moments
from roundhouse_civilization.rules.core.options import done, each_card, each_component
from roundhouse_civilization.rules.core.queries import conquered
from roundhouse_civilization.rules.core.steps import Option, StepResult, decision
from roundhouse_civilization.rules.core.triggers import trigger
from roundhouse_civilization.rules.state import State, Task
from roundhouse_kernel.messages import Words
from roundhouse_proto.civilization.v1 import events_pb2 as events
from roundhouse_proto.civilization.v1.moves_pb2 import Spend

TRADE = "trade"


@decision(Words("civ.ask.gain_trade", "Put a trade token on a card."))
def gain_trade(state: State, seat: int, count: int, kind: str = "") -> Iterator[Option]:
    """Put `count` trade tokens on cards of the type `kind`, or on any. A token that has no room is lost."""
    if count > 0:
        rest = gain_trade(seat, count - 1, kind)
        yield from each_card(
            state,
            seat,
            with_room(state, seat, kind),
            Words("civ.pick.gain_trade", "Put a trade token on {name}"),
            lambda position: (events.TradeChanged(seat=seat, position=position, change=1), rest),
        )
        for stores in moments.trade_stores.ask(state, seat, rest):
            yield from stores


def with_room(state: State, seat: int, type: str = "") -> list[int]:
    row = enumerate(state.players[seat].row)
    return [position for position, held in row if held.trade < MAX_TRADE and type in ("", held.card.type)]


def with_trade(state: State, seat: int) -> list[int]:
    return [position for position, held in enumerate(state.players[seat].row) if held.trade]


@decision(Words("civ.ask.discard_trade", "Discard a trade token."))
def discard_trade(state: State, seat: int, count: int) -> Iterator[Option]:
    return each_card(
        state,
        seat,
        with_trade(state, seat) if count else (),
        Words("civ.pick.discard_trade", "Discard a trade token from {name}"),
        lambda position: (
            events.TradeChanged(seat=seat, position=position, change=-1),
            discard_trade(seat, count - 1),
        ),
    )


@decision(Words("civ.ask.gain_resource", "Take a resource token."))
def gain_resource(state: State, seat: int) -> Iterator[Option]:
    return resource_options(seat, RESOURCES)


def resource_options(seat: int, kinds: tuple[str, ...]) -> Iterator[Option]:
    return each_component(
        kinds,
        Words("civ.pick.gain_resource", "Take {name}"),
        lambda resource: (events.ResourceChanged(seat=seat, resource=resource, change=1),),
    )


def trade_tokens(state: State, seat: int, position: int) -> dict[str, int]:
    """How many of each token can be spent now as trade tokens of the card at this position."""
    held = state.players[seat].row[position]
    tokens = [TRADE] * held.trade
    if card := state.card_resolved_by(seat):
        for id in conquered(state, seat):
            if CITY_STATES[id].type == card.type and not state.has_used(seat, id):
                tokens.append(id)
    for substitutes in moments.trade_substitutes.ask(state, seat, position):
        tokens += substitutes
    return {token: tokens.count(token) for token in tokens}


def spend_option(state: State, seat: int, move: Spend, label: Words, outcome: StepResult) -> Option:
    """A natural wonder or a city-state is kept when it is spent, but can be used only once in a turn."""

    def pay() -> StepResult:
        if move.token == TRADE:
            yield events.TradeChanged(seat=seat, position=move.position, change=-1)
        elif move.token in RESOURCES:
            yield events.ResourceChanged(seat=seat, resource=move.token, change=-1)
        else:
            yield events.AbilityUsed(seat=seat, source=move.token, amount=1)
            yield from trigger(moments.token_spent, state, seat, move.token)
        yield from outcome

    return Option(move, label, pay)


def spend_for_one_more(state: State, seat: int, then: Task) -> Iterator[Option]:
    """Options to spend a trade token of the resolving card, after which `then` runs."""
    position = state.current.position
    for token in trade_tokens(state, seat, position):
        label = Words("civ.label.one_more", "Spend {token} for one more", token=name_of(token))
        yield spend_option(state, seat, Spend(token=token, use=TRADE, position=position), label, (then,))


@decision(Words("civ.ask.declare_trade", "Spend trade tokens before you begin?"))
def declare_trade(state: State, seat: int, tasks: tuple[Task, ...]) -> Iterator[Option]:
    """Spend trade tokens in advance. Each adds one to the `count` of the task that follows."""
    [task] = tasks
    yield from spend_for_one_more(
        state, seat, declare_trade(seat, (task.with_arguments(count=task.arguments["count"] + 1),))
    )
    yield done(task)
