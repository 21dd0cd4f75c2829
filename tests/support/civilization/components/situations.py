"""Situations that the tests of wonders, city-states and diplomacy cards share.

In the default row, science resolves at slot 2, economy at 3, industry at 4 and military at 5.
"""

from roundhouse_civilization.rules.components import WONDERS
from roundhouse_proto.civilization.v1 import events_pb2 as events
from roundhouse_proto.civilization.v1.moves_pb2 import PickCard
from tests.support.civilization.tables import table

RING = ["1,0", "0,1", "-1,1", "-1,0", "0,-1", "1,-1"]
"""Around seat 0's capital."""
PLAIN_ATTACK = 6
"""A roll of 1, at slot 5."""
PLAIN_DEFENCE = 2
"""A roll of 1, on grassland."""


def land(terrain, *spaces):
    return {"at": list(spaces), "terrain": terrain}


def city_state(id, space):
    return {"at": [space], "city_state": id}


def pact(card, giver=1):
    return {"diplomacy": [{"card": card, "giver": giver}]}


def owning(wonder, *players, wonders=None, **scenario):
    """The wonder stands in seat 0's capital."""
    return table(*players, wonders={wonder: "0,0"} | (wonders or {}), **scenario)


def building(wonder, player=None, *rivals, **scenario):
    """Seat 0 has just paid for the wonder."""
    means = {"row": ["industry"], "resources": [WONDERS[wonder].resources[0]] * 4}
    game = table(means | (player or {}), *rivals, on_offer=[wonder], **scenario)
    return game.card("industry").component(wonder)


def attacking(player=None, rival=None, *others, **scenario):
    """Seat 0 attacks 2,0, by default a token of seat 1. Both roll 1."""
    game = table(player or {}, rival or {"tokens": ["2,0"]}, *others, **{"dice": [1, 1]} | scenario)
    return game.card("military").space("2,0")


def defending(player=None, *others, **scenario):
    """Seat 1 attacks 2,0, by default a token of seat 0. Both roll 1."""
    defender = {"tokens": ["2,0"]} | (player or {})
    game = table(defender, {"armies": ["3,0"]}, *others, turn=1, dice=[1, 1], **scenario)
    return game.card("military").space("2,0")


def combat(game):
    return game.events(events.CombatEnded)[-1]


def slots(game):
    """At which the cards have resolved."""
    return [event.slot for event in game.events(events.CardResolving)]


def positions(game):
    """Of the cards on offer."""
    return {move.position for move in game.offered(PickCard)}


def held(game, seat=0):
    """Diplomacy cards, each with its giver."""
    return set(game.state.players[seat].diplomacy)


def resources(game, seat=0):
    return sorted(game.state.players[seat].resources)
