"""Builders and readers of positions, shared by the tests of Civilization's rules and components.

In the default row, science resolves at slot 2, economy at 3, industry at 4 and military at 5.
"""

from roundhouse_civilization.rules.components import FOCUS_CARDS, SLOTS, WONDERS
from roundhouse_proto.civilization.v1 import events_pb2 as events
from roundhouse_proto.civilization.v1.moves_pb2 import PickCard
from tests.support.civilization.tables import table

TYPES = ("growth", "culture", "science", "economy", "industry", "military")
EAST, SOUTH_EAST = 2, 3
"""The faces of the barbarians' die for these directions."""
RING = ["1,0", "1,-1", "0,-1", "-1,0", "-1,1", "0,1"]
"""The six spaces around seat 0's capital."""
PLAIN_ATTACK = 6
"""The attack total for a roll of 1 at slot 5."""
PLAIN_DEFENCE = 2
"""The defence total for a roll of 1 on grassland."""


def slot(number, card):
    """A row with this card, or type, in the slot of this number."""
    type = FOCUS_CARDS[card].type if card in FOCUS_CARDS else card
    row = [other for other in TYPES if other != type]
    row.insert(SLOTS.index(number), card)
    return row


def land(terrain, *spaces):
    return {"at": list(spaces), "terrain": terrain}


def idle(game):
    """Play a turn in which nothing is done."""
    game.card("industry")
    return game.done() if not game.game.finished and game.step == "build" else game


def after_round(number, *players, **scenario):
    """A game in which this round has just ended, and the event dial has turned."""
    return idle(table(*players, round=number, turn=max(len(players), 2) - 1, **scenario))


def attack(space, attacker, defender=None, dice=(6, 1), **scenario):
    game = table(attacker, defender or {}, dice=list(dice), **scenario)
    return game.card("military").space(space)


def totals(game):
    """The attack and defence totals of the latest combat."""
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


def holding(card, slot=5, **seat):
    """A seat with this card, or the first of this type, in this slot. A unique card brings its leader."""
    known = FOCUS_CARDS.get(card)
    row = [type for type in TYPES if type != (known.type if known else card)]
    row.insert(slot, card)
    return {"row": row, "leader": known.leader if known else ""} | seat


def farthest(game):
    """The distance from the first seat's capital of the farthest space on offer."""
    spaces = (map(int, space.split(",")) for space in game.spaces())
    return max(max(abs(q), abs(r), abs(q + r)) for q, r in spaces)


def turn_is_over(game):
    return (game.seat, game.step) == (1, "choose_card")


def district_event(seat, rival=None, **scenario):
    """The rival plays out round 2, after which the first seat uses its districts."""
    return table(seat, rival or {}, round=2, turn=1, **scenario).card("culture").done()


def city_state(id, space):
    return {"at": [space], "city_state": id}


def pact(card, giver=1):
    return {"diplomacy": [{"card": card, "giver": giver}]}


def owning(wonder, *players, wonders=None, **scenario):
    """A game in which the wonder stands in seat 0's capital."""
    return table(*players, wonders={wonder: "0,0"} | (wonders or {}), **scenario)


def building(wonder, player=None, *rivals, **scenario):
    """A game in which seat 0 has just paid for the wonder."""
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


def positions(game):
    """The row positions of the cards on offer."""
    return {move.position for move in game.offered(PickCard)}


def held(game, seat=0):
    """The seat's diplomacy cards, each with its giver."""
    return set(game.state.players[seat].diplomacy)


def resources(game, seat=0):
    return sorted(game.state.players[seat].resources)
