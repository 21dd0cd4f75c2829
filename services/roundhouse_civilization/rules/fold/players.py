"""Applies the events of a player's focus row and holdings."""

from typing import Any

from roundhouse_civilization.rules.components import FOCUS_CARDS
from roundhouse_civilization.rules.hexes import read_space
from roundhouse_civilization.rules.state import Diplomacy, RowCard, State
from roundhouse_kernel.rules import Appliers
from roundhouse_proto.civilization.v1 import events_pb2 as events

EVENTS: Appliers[State] = Appliers()


def update(state: State, seat: int, **changes: Any) -> None:
    state.players[seat] = state.players[seat]._replace(**changes)


def _update_card(state: State, seat: int, position: int, **changes: Any) -> None:
    row = state.players[seat].row
    update(state, seat, row=(*row[:position], row[position]._replace(**changes), *row[position + 1 :]))


@EVENTS.on(events.CapitalTileDealt)
def _(state: State, event: events.CapitalTileDealt) -> None:
    update(state, event.seat, capital_tile=event.tile)


@EVENTS.on(events.CardReset)
def _(state: State, event: events.CardReset) -> None:
    row = list(state.players[event.seat].row)
    update(state, event.seat, row=(row.pop(event.position), *row))


@EVENTS.on(events.CardsSwapped)
def _(state: State, event: events.CardsSwapped) -> None:
    row = list(state.players[event.seat].row)
    row[event.position], row[event.other] = row[event.other], row[event.position]
    update(state, event.seat, row=tuple(row))


@EVENTS.on(events.CardGained)
def _(state: State, event: events.CardGained) -> None:
    row, card = state.players[event.seat].row, FOCUS_CARDS[event.card]
    if event.position == len(row):
        update(state, event.seat, row=(*row, RowCard(card)))
    else:
        _update_card(state, event.seat, event.position, card=card)
        state.turn = state.turn._replace(card_gained=True)


@EVENTS.on(events.GovernmentChosen)
def _(state: State, event: events.GovernmentChosen) -> None:
    row = state.players[event.seat].row
    update(state, event.seat, row=tuple(held._replace(government=False) for held in row))
    if event.HasField("position"):
        _update_card(state, event.seat, event.position, government=True)


@EVENTS.on(events.TradeChanged)
def _(state: State, event: events.TradeChanged) -> None:
    trade = state.players[event.seat].row[event.position].trade
    _update_card(state, event.seat, event.position, trade=trade + event.change)


@EVENTS.on(events.TradeStored)
def _(state: State, event: events.TradeStored) -> None:
    update(state, event.seat, stored_trade=state.players[event.seat].stored_trade + event.change)


@EVENTS.on(events.ResourceChanged)
def _(state: State, event: events.ResourceChanged) -> None:
    held = state.players[event.seat].resources
    others = [resource for resource in held if resource != event.resource]
    resources = sorted(others + [event.resource] * (held.count(event.resource) + event.change))
    update(state, event.seat, resources=tuple(resources))
    if event.HasField("space"):
        del state.resources[read_space(event.space)]


@EVENTS.on(events.NaturalWonderLodged)
def _(state: State, event: events.NaturalWonderLodged) -> None:
    for position, held in enumerate(state.players[event.seat].row):
        others = tuple(wonder for wonder in held.lodged if wonder != event.natural_wonder)
        here = (event.natural_wonder,) * (position == event.position)
        _update_card(state, event.seat, position, lodged=others + here)


@EVENTS.on(events.TechMoved)
def _(state: State, event: events.TechMoved) -> None:
    update(state, event.seat, tech=event.tech)


@EVENTS.on(events.DiplomacyTaken)
def _(state: State, event: events.DiplomacyTaken) -> None:
    held = state.players[event.seat].diplomacy
    update(state, event.seat, diplomacy=(*held, Diplomacy.read(event.diplomacy)))


@EVENTS.on(events.DiplomacyReturned)
def _(state: State, event: events.DiplomacyReturned) -> None:
    held, returned = state.players[event.seat].diplomacy, Diplomacy.read(event.diplomacy)
    update(state, event.seat, diplomacy=tuple(card for card in held if card != returned))


@EVENTS.on(events.RivalNamed)
def _(state: State, event: events.RivalNamed) -> None:
    update(state, event.seat, named_rival=event.rival, named_by=event.source)


@EVENTS.on(events.VictoryClaimed)
def _(state: State, event: events.VictoryClaimed) -> None:
    update(state, event.seat, claims=(*state.players[event.seat].claims, event.card))


@EVENTS.on(events.VictoryLost)
def _(state: State, event: events.VictoryLost) -> None:
    claims = state.players[event.seat].claims
    update(state, event.seat, claims=tuple(card for card in claims if card != event.card))
