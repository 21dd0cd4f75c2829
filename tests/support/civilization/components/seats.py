"""Short ways to set out a seat and its land, for the tests of focus cards, leaders and districts."""

from roundhouse_civilization.rules.components import FOCUS_CARDS
from roundhouse_proto.civilization.v1 import events_pb2 as events
from tests.support.civilization.tables import table

TYPES = ("growth", "culture", "science", "economy", "industry", "military")
RING = ["1,0", "1,-1", "0,-1", "-1,0", "-1,1", "0,1"]
"""The neighbours of the first seat's capital."""


def holding(card, slot=5, **seat):
    """A seat with this card, or the first of this type, in this slot. A unique card brings its leader."""
    known = FOCUS_CARDS.get(card)
    row = [type for type in TYPES if type != (known.type if known else card)]
    row.insert(slot, card)
    return {"row": row, "leader": known.leader if known else ""} | seat


def land(terrain, *spaces):
    return {"at": list(spaces), "terrain": terrain}


def farthest(game):
    """The distance from the first seat's capital of the farthest space on offer."""
    spaces = (map(int, space.split(",")) for space in game.spaces())
    return max(max(abs(q), abs(r), abs(q + r)) for q, r in spaces)


def totals(game):
    """Attack and defence in the latest combat."""
    ended = game.events(events.CombatEnded)[-1]
    return ended.attack, ended.defence


def turn_is_over(game):
    return (game.seat, game.step) == (1, "choose_card")


def district_event(seat, rival=None, **scenario):
    """The rival plays out round 2, after which the first seat uses its districts."""
    return table(seat, rival or {}, round=2, turn=1, **scenario).card("culture").done()
