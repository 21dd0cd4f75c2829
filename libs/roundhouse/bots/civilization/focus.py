"""Scores focus row choices: cards to resolve and gain, and where trade tokens and the government go."""

from heapq import nlargest

from google.protobuf.message import Message

from roundhouse.bots.civilization import territory
from roundhouse.bots.civilization.armies import military_worth
from roundhouse.bots.civilization.caravans import economy_worth, trade_worth
from roundhouse.bots.civilization.industry import industry_worth
from roundhouse.bots.civilization.position import CivPosition, Scorer
from roundhouse_civilization.rules.components import FOCUS_CARDS, GOVERNMENTS, SLOTS, FocusCard
from roundhouse_civilization.rules.hexes import read_space
from roundhouse_proto.civilization.v1.moves_pb2 import PickCard, PickComponent

_POSITION_WEIGHTS = (0.25, 0.3, 0.45, 0.65, 0.85, 1)
"""A weight for each position in the row. A card further left gains more by waiting, so it weighs less."""
_UPGRADE_WORTH = {"military": 3, "industry": 1.6, "culture": 1.2, "economy": 1.1, "science": 1, "growth": 0.9}


def _culture_worth(position: CivPosition, card: FocusCard, slot: int) -> float:
    sites = [territory.token_worth(position, space) for space in territory.open_sites(position, slot)]
    return sum(nlargest(card.tokens + position.trade("culture"), sites))


def _science_worth(position: CivPosition, card: FocusCard, slot: int) -> float:
    military = position.card("military")
    weights = position.weights
    per_step = 0.4 if military and military.level == 4 else 1.1
    per_step = per_step + weights["technophile"] + 0.4 * weights["devastating"]
    resource = (card.id == "replaceable_parts") * (1 + 4 * weights["hoarder"])
    return (slot + position.trade("science")) * per_step + resource


def _growth_worth(position: CivPosition, card: FocusCard, slot: int) -> float:
    plain = [read_space(token.space) for token in position.me.tokens if not token.district]
    has_site = territory.open_sites(position, slot) or any(
        position.difficulty[space] <= slot for space in plain
    )
    district = territory.district_worth(position) if has_site else 0
    reinforcing = territory.reinforcing_worth(position) * min(
        slot + position.trade("growth"), territory.unreinforced(position)
    )
    return district + reinforcing if card.level > 2 else max(district, reinforcing)


_WORTH_BY_TYPE = {
    "culture": _culture_worth,
    "science": _science_worth,
    "economy": economy_worth,
    "industry": industry_worth,
    "military": military_worth,
    "growth": _growth_worth,
}


def _choose_card(position: CivPosition, move: Message) -> float:
    if not isinstance(move, PickCard):
        # This move resolves an extra card, which is always worth doing.
        return 100
    card = position.row[move.position]
    shift = GOVERNMENTS[card.type].shift if position.me.row[move.position].government else 0
    place = min(move.position + shift, len(SLOTS) - 1)
    worth = _WORTH_BY_TYPE[card.type](position, card, SLOTS[place])
    # Even a useless card is worth resetting from the right, since all the others move up.
    return _POSITION_WEIGHTS[place] * worth + 0.4 * move.position


def _resolve_at_first_slot(position: CivPosition, move: PickCard) -> float:
    card = position.row[move.position]
    return _WORTH_BY_TYPE[card.type](position, card, SLOTS[0])


def _type_worth(position: CivPosition, type: str) -> float:
    weights = position.weights
    wanted = {
        "culture": max(weights["explorer"], territory.maturity_weight(position)),
        "science": max(weights["technophile"], weights["hoarder"]),
        "economy": weights["diplomatic"],
        "industry": max(weights["civilized"], weights["expansionist"]),
        "growth": max(weights["defensive"], weights["industrious"]),
    }
    return _UPGRADE_WORTH[type] + wanted.get(type, 0)


def _gain_card(position: CivPosition, move: PickComponent) -> float:
    new = FOCUS_CARDS[move.id]
    old = position.card(new.type)
    levels = new.level - (old.level if old else 0)
    return _type_worth(position, new.type) * levels**0.3 + 0.2 * bool(new.leader) if levels > 0 else -1


def _place_card(position: CivPosition, move: PickCard) -> float:
    """Replace the card of the same type, so that the row keeps one of each."""
    return position.row[move.position].type == FOCUS_CARDS[position.task.kind].type


def _choose_government(position: CivPosition, move: PickCard) -> float:
    def worth(type: str) -> float:
        return _type_worth(position, type) * GOVERNMENTS[type].shift

    current = [card.type for card, held in zip(position.row, position.me.row, strict=True) if held.government]
    return worth(position.row[move.position].type) - sum(map(worth, current))


def _gain_trade(position: CivPosition, move: Message) -> float:
    return trade_worth(position, position.row[move.position].type) if isinstance(move, PickCard) else 0.1


SCORERS: dict[str, Scorer] = {
    "choose_card": _choose_card,
    "reinvest": _resolve_at_first_slot,
    "gain_card": _gain_card,
    "copy_card": _gain_card,
    "upgrade_card": _gain_card,
    "place_card": _place_card,
    "upgrade_cards": lambda position, move: _type_worth(position, position.row[move.position].type),
    "choose_government": _choose_government,
    "gain_trade": _gain_trade,
    "withdraw_trade": _gain_trade,
    "discard_trade": lambda position, move: -_gain_trade(position, move),
}
