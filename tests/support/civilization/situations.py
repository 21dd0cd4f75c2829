"""Short ways to describe a position for the tests of the general rules."""

from roundhouse_civilization.rules.components import FOCUS_CARDS, SLOTS
from roundhouse_proto.civilization.v1 import events_pb2 as events
from tests.support.civilization.tables import table

TYPES = ("growth", "culture", "science", "economy", "industry", "military")
EAST, SOUTH_EAST = 2, 3
"""Faces of the barbarians' die."""
RING = ["1,0", "1,-1", "0,-1", "-1,0", "-1,1", "0,1"]
"""Around the first capital."""


def slot(number, card):
    """A row with this card, or type, in the slot of this number."""
    type = FOCUS_CARDS[card].type if card in FOCUS_CARDS else card
    row = [other for other in TYPES if other != type]
    row.insert(SLOTS.index(number), card)
    return row


def land(terrain, *spaces):
    return {"at": list(spaces), "terrain": terrain}


def idle(game):
    """A turn in which nothing is done."""
    game.card("industry")
    return game.done() if not game.game.finished and game.step == "build" else game


def after_round(number, *players, **scenario):
    """The last seat has just idled."""
    return idle(table(*players, round=number, turn=max(len(players), 2) - 1, **scenario))


def attack(space, attacker, defender=None, dice=(6, 1), **scenario):
    game = table(attacker, defender or {}, dice=list(dice), **scenario)
    return game.card("military").space(space)


def totals(game):
    """Of the last combat."""
    ended = game.events(events.CombatEnded)[-1]
    return ended.attack, ended.defence


def slots_used(game):
    return [event.slot for event in game.events(events.CardResolving)]


def types(game, seat=0):
    return [FOCUS_CARDS[card].type for card in game.row(seat)]


def claims(game, seat=0):
    return set(game.state.players[seat].claims)


def diplomacy(game, seat=0):
    return [card.card for card in game.state.players[seat].diplomacy]
