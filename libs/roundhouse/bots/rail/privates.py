"""Chooses when to part with a private: to the seat's own corporation, for a share, or to a rival."""

from roundhouse.bots.rail.position import RailPosition
from roundhouse.view import Move
from roundhouse_rail.abilities import Exchange, StaysOpen
from roundhouse_rail.components import Private

_FAIR_MARKUP = 1.5
"""A private that is not about to close is sold for no less than this times its value."""
_CLOSING_HORIZON = 4
"""A private closes soon once at most this many trains are for sale ahead of the one that closes it."""
_LAST_CHANCE_HORIZON = 2
"""With at most this many, it may close before the seat moves again."""


def buy(position: RailPosition) -> Move | None:
    """Buy one of the president's own privates at the highest price."""
    if not position.operator.trains:
        return None
    for move in position.moves("buy_private"):
        private = position.spec.privates[move.message.private]
        if private.id not in position.player.privates or move.range is None or _has_own_power(private):
            continue
        markup = 0 if position.trains_before(private.closes_in) <= _CLOSING_HORIZON else _FAIR_MARKUP
        if move.range.max >= max(markup * private.value, _worth_kept(position, private)):
            return move.at(move.range.max)
    return None


def asking_price(position: RailPosition, id: str) -> float:
    """The least for which the seat sells a private to a rival, or to a rival's corporation."""
    private = position.spec.privates[id]
    resale = private.highest_price if position.own else _FAIR_MARKUP * private.value
    return max(resale, _worth_kept(position, private))


def exchange(position: RailPosition) -> Move | None:
    """Take the share if it floats the seat's corporation, outweighs any sale, or is about to be lost."""
    for move in position.moves("exchange_private"):
        private = position.spec.privates[move.message.private]
        assert isinstance(private.ability, Exchange)
        corporation = position.corporations[private.ability.corporation]
        floats = (
            position.presides(corporation)
            and corporation.percent_to_float == 10
            and not move.message.from_pool
            and position.player.cash < corporation.par
        )
        closing = position.trains_before(private.closes_in) <= _LAST_CHANCE_HORIZON
        if floats or closing or corporation.cell.price >= private.highest_price:
            return move
    return None


def _has_own_power(private: Private) -> bool:
    """Whether the title's hooks give it a power that no ability describes, which a sale might forfeit."""
    return private.ability is None and bool(private.notes)


def _worth_kept(position: RailPosition, private: Private) -> float:
    """What a player still gets from the private if its closing phase comes."""
    match private.ability:
        case StaysOpen(income):
            return income * position.runs_left
        case Exchange(corporation):
            return position.corporations[corporation].cell.price
    return 0
