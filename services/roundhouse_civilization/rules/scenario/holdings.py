"""A scenario's focus rows and other holdings: tech, resources, diplomacy cards and claims."""

from roundhouse_civilization.rules import components
from roundhouse_civilization.rules.components import FOCUS_CARDS, FOCUS_TYPES, GOVERNMENTS, FocusCard
from roundhouse_civilization.rules.core.diplomacy import CITY_STATE_CARDS, holders_of
from roundhouse_civilization.rules.core.steps import StepResult
from roundhouse_civilization.rules.scenario import checks
from roundhouse_civilization.rules.setup import starting_row
from roundhouse_civilization.rules.state import Diplomacy, State
from roundhouse_proto.civilization.v1 import events_pb2 as events
from roundhouse_proto.civilization.v1.scenario_pb2 import ScenarioPlayer

MAX_RESOURCES = 40
MAX_STORED_TRADE = 4
MAX_DIPLOMACY = 32
_NAMED_BY = {"ottoman": "ibrahim", "poland": "poland"}
"""The leaders who name a rival, each with the component that names it."""
_GOVERNMENT_TYPES = {government.id: type for type, government in GOVERNMENTS.items()}


def set_focus_row(state: State, field: str, seat: int, given: ScenarioPlayer) -> StepResult:
    row = _row(f"{field}.row", given)
    for position, card in enumerate(row):
        yield events.CardGained(seat=seat, position=position, card=card.id)
    positions = {name: position for position, card in enumerate(row) for name in (card.type, card.id)}
    with_trade: set[str] = set()
    for at, name, trade in checks.pairs(f"{field}.trade", given.trade, positions):
        with_trade.add(checks.unused(at, row[positions[name]].id, with_trade))
        if checks.between(at, trade, 0, components.MAX_TRADE):
            yield events.TradeChanged(seat=seat, position=positions[name], change=trade)
    if given.government:
        possible = [id for id, type in _GOVERNMENT_TYPES.items() if type in positions]
        id = checks.one_of(f"{field}.government", given.government, possible)
        yield events.GovernmentChosen(seat=seat, position=positions[_GOVERNMENT_TYPES[id]], government=id)
    for at, wonder, name in checks.pairs(f"{field}.lodged", given.lodged, state.board.natural_wonders):
        position = positions[checks.one_of(at, name, positions)]
        yield events.NaturalWonderLodged(seat=seat, natural_wonder=wonder, position=position)


def give_holdings(state: State, field: str, seat: int, given: ScenarioPlayer) -> StepResult:
    if checks.between(f"{field}.tech", given.tech, 0, components.LAST_TECH):
        yield events.TechMoved(seat=seat, tech=given.tech)
    for at, resource in checks.items(f"{field}.resources", given.resources, MAX_RESOURCES):
        checks.one_of(at, resource, components.RESOURCES)
        yield events.ResourceChanged(seat=seat, resource=resource, change=1)
    if checks.between(f"{field}.stored_trade", given.stored_trade, 0, MAX_STORED_TRADE):
        yield events.TradeStored(seat=seat, change=given.stored_trade)
    if given.HasField("named_rival"):
        checks.one_of(f"{field}.leader", given.leader, _NAMED_BY)
        rival = _rival(state, f"{field}.named_rival", seat, given.named_rival)
        yield events.RivalNamed(seat=seat, rival=rival, source=_NAMED_BY[given.leader])
    for at, card in checks.items(f"{field}.diplomacy", given.diplomacy, MAX_DIPLOMACY):
        _check_diplomacy(state, at, seat, Diplomacy.read(card))
        yield events.DiplomacyTaken(seat=seat, diplomacy=card)
    for id in checks.distinct(f"{field}.claims", given.claims, state.victory_cards):
        if id not in state.players[seat].claims:
            yield events.VictoryClaimed(seat=seat, card=id, agenda=components.VICTORY_CARDS[id].agendas[0])


def _row(field: str, given: ScenarioPlayer) -> list[FocusCard]:
    first = {card.type: card for card in starting_row(given.leader)}
    named: list[FocusCard] = []
    for at, name in checks.items(field, given.row, len(components.SLOTS)):
        card = first.get(name) or FOCUS_CARDS[checks.one_of(at, name, (*FOCUS_TYPES, *FOCUS_CARDS))]
        checks.unused(at, card.id, [other.id for other in named])
        named.append(card)
    missing = [start for type, start in first.items() if all(card.type != type for card in named)]
    return missing[: len(components.SLOTS) - len(named)] + named


def _rival(state: State, field: str, seat: int, rival: int) -> int:
    return int(checks.one_of(field, str(rival), [str(other) for other in sorted(state.rivals(seat))]))


def _check_diplomacy(state: State, field: str, seat: int, card: Diplomacy) -> None:
    if card.giver is None:
        free = [id for id, space in state.board.city_states.items() if space not in state.cities]
        checks.one_of(f"{field}.card", card.card, free)
    else:
        _rival(state, f"{field}.giver", seat, card.giver)
        checks.one_of(f"{field}.card", card.card, components.DIPLOMACY_CARDS)
    holders = holders_of(state, card)
    if seat in holders or len(holders) == (CITY_STATE_CARDS if card.giver is None else 1):
        checks.unused(field, card.card, [card.card])
