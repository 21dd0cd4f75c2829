"""The focus row: which card to resolve, which to gain, and where trade tokens and the government go."""

from google.protobuf.message import Message

from roundhouse.bots.civilization import land
from roundhouse.bots.civilization.armies import military_worth
from roundhouse.bots.civilization.caravans import economy_worth, trade_worth
from roundhouse.bots.civilization.industry import industry_worth
from roundhouse.bots.civilization.position import Position, Scorer
from roundhouse_civilization.rules.components import FOCUS_CARDS, GOVERNMENTS, SLOTS, FocusCard
from roundhouse_proto.civilization.v1.moves_pb2 import PickCard, PickComponent

_PATIENCE = (0.25, 0.3, 0.45, 0.65, 0.85, 1)
"""By position: a card further left gains more by waiting."""
_UPGRADES = {"military": 3, "industry": 1.6, "culture": 1.2, "economy": 1.1, "science": 1, "growth": 0.9}


def _culture_worth(position: Position, card: FocusCard, slot: int) -> float:
    sites = sorted(
        (land.token_worth(position, space) for space in land.open_sites(position, slot)), reverse=True
    )
    return sum(sites[: card.tokens + position.trade("culture")])


def _science_worth(position: Position, card: FocusCard, slot: int) -> float:
    military = position.card("military")
    a_step = 0.4 if military and military.level == 4 else 1.1
    aims = position.aims
    resource = (card.id == "replaceable_parts") * (1 + 4 * aims["hoarder"])
    return (slot + position.trade("science")) * (
        a_step + aims["technophile"] + 0.4 * aims["devastating"]
    ) + resource


def _growth_worth(position: Position, card: FocusCard, slot: int) -> float:
    plain = [
        space
        for space, (seat, token) in position.tokens.items()
        if seat == position.seat and not token.district
    ]
    has_site = land.open_sites(position, slot) or any(position.difficulty[space] <= slot for space in plain)
    district = land.district_worth(position) if has_site else 0
    reinforcing = land.reinforcing_worth(position) * min(
        slot + position.trade("growth"), land.unreinforced(position)
    )
    return district + reinforcing if card.level > 2 else max(district, reinforcing)


_WORTH = {
    "culture": _culture_worth,
    "science": _science_worth,
    "economy": economy_worth,
    "industry": industry_worth,
    "military": military_worth,
    "growth": _growth_worth,
}


def _choose_card(position: Position, move: Message) -> float:
    if not isinstance(move, PickCard):
        # A way to resolve a card besides this turn's own.
        return 100
    card = position.row[move.position]
    shift = GOVERNMENTS[card.type].shift if position.me.row[move.position].government else 0
    place = min(move.position + shift, len(SLOTS) - 1)
    # Even an idle card is worth resetting from the right, since all the others move up.
    return _PATIENCE[place] * _WORTH[card.type](position, card, SLOTS[place]) + 0.4 * move.position


def _reinvest(position: Position, move: PickCard) -> float:
    card = position.row[move.position]
    return _WORTH[card.type](position, card, SLOTS[0])


def _type_worth(position: Position, type: str) -> float:
    aims = position.aims
    wanted = {
        "culture": max(aims["explorer"], land.maturity(position)),
        "science": max(aims["technophile"], aims["hoarder"]),
        "economy": aims["diplomatic"],
        "industry": max(aims["civilized"], aims["expansionist"]),
        "growth": max(aims["defensive"], aims["industrious"]),
    }
    return _UPGRADES[type] + wanted.get(type, 0)


def _gain_card(position: Position, move: PickComponent) -> float:
    new = FOCUS_CARDS[move.id]
    old = position.card(new.type)
    levels = new.level - (old.level if old else 0)
    return _type_worth(position, new.type) * levels**0.3 + 0.2 * bool(new.leader) if levels > 0 else -1


def _place_card(position: Position, move: PickCard) -> float:
    """The row keeps one card of each type."""
    return position.row[move.position].type == FOCUS_CARDS[position.task.kind].type


def _favour_card(position: Position, move: PickCard) -> float:
    return _type_worth(position, position.row[move.position].type)


def _choose_government(position: Position, move: PickCard) -> float:
    def worth(type: str) -> float:
        return _type_worth(position, type) * GOVERNMENTS[type].shift

    ruling = [card.type for card, held in zip(position.row, position.me.row, strict=True) if held.government]
    return worth(position.row[move.position].type) - sum(map(worth, ruling))


def _gain_trade(position: Position, move: Message) -> float:
    return trade_worth(position, position.row[move.position].type) if isinstance(move, PickCard) else 0.1


def _discard_trade(position: Position, move: PickCard) -> float:
    return -_gain_trade(position, move)


SCORERS: dict[str, Scorer] = {
    "choose_card": _choose_card,
    "reinvest": _reinvest,
    "gain_card": _gain_card,
    "copy_card": _gain_card,
    "upgrade_card": _gain_card,
    "place_card": _place_card,
    "upgrade_cards": _favour_card,
    "choose_government": _choose_government,
    "gain_trade": _gain_trade,
    "withdraw_trade": _gain_trade,
    "discard_trade": _discard_trade,
}
