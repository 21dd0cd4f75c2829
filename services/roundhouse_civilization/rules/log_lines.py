"""The log line for each event."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from google.protobuf.message import Message

from roundhouse_civilization.rules.components import name_of
from roundhouse_civilization.rules.hexes import coordinates, read_space
from roundhouse_kernel.log_lines import Line, LogLineFormatter
from roundhouse_kernel.messages import Term, Value, Who, Words
from roundhouse_proto.civilization.v1 import events_pb2 as events
from roundhouse_proto.civilization.v1.pieces_pb2 import Bonus, Space


def describe(event: Message) -> Words | None:
    line = _LINES[type(event)]
    return _filled(line, event) if isinstance(line, Words) else line and line(event)


def _named(field: str) -> Callable[[Any], Term]:
    return lambda event: name_of(getattr(event, field))


def _at(space: Space) -> str:
    return coordinates(read_space(space))


_COMPONENT_FIELDS = "agenda card district government natural_wonder other_card resource source type wonder"
_FORMATTER = LogLineFormatter(
    **{field: _named(field) for field in _COMPONENT_FIELDS.split()},
    space=lambda event: _at(event.space),
    count=lambda event: abs(event.change),
    rival=lambda event: Who(event.rival),
    owner=lambda event: Who(event.figure.seat),
    figure=lambda event: name_of(event.figure.kind),
    diplomacy=lambda event: name_of(event.diplomacy.card),
    giver=lambda event: Who(event.diplomacy.giver),
)
_filled, _either, _by = _FORMATTER.filled, _FORMATTER.either, _FORMATTER.by


def _signed(gain: Words, loss: Words) -> Line:
    return lambda event: _filled(gain if event.change > 0 else loss, event)


def _by_giver(of_rival: Words, of_city_state: Words) -> Line:
    return lambda event: _filled(of_rival if event.diplomacy.HasField("giver") else of_city_state, event)


def _map_grew(event: events.MapGrew) -> Words:
    if event.HasField("placement"):
        line = Words("log.civ.tile_laid", "Tile {tile}{side} is laid at {space}, rotation {rotation}.")
        return _filled(line, event.placement, space=_at(event.placement.anchor))
    if len(event.lands) == 1 and event.lands[0].fort:
        return _filled(Words("log.civ.fort_laid", "A fort is laid at {space}."), event.lands[0])
    if all(land.terrain == "water" for land in event.lands):
        spaces = ", ".join(_at(land.space) for land in event.lands)
        return Words("log.civ.water_laid", "Water fills {spaces}.", spaces=spaces)
    return Words("log.civ.map_drawn", "The map has {spaces} spaces.", spaces=len(event.lands))


def _tile_returned(event: events.TileReturned) -> Words:
    if event.tile and event.to_top:
        line = Words("log.civ.tile_to_top", "{player} puts tile {tile} on top of the stack.")
    elif event.tile:
        line = Words("log.civ.tile_to_bottom", "{player} puts tile {tile} under the stack.")
    elif event.to_top:
        line = Words("log.civ.unseen_to_top", "{player} puts a tile on top of the stack.")
    else:
        line = Words("log.civ.unseen_to_bottom", "{player} puts a tile under the stack.")
    return _filled(line, event)


def _token_placed(event: events.TokenPlaced) -> Words:
    if event.district:
        line = Words("log.civ.district_placed", "{player} puts the {district} on {space}.")
    elif event.reinforced:
        line = Words("log.civ.reinforced_placed", "{player} puts a reinforced control token on {space}.")
    else:
        line = Words("log.civ.token_placed", "{player} puts a control token on {space}.")
    return _filled(line, event)


def _figure_moved(event: events.FigureMoved) -> Words:
    if event.defeated:
        line = Words("log.civ.figure_defeated", "The {figure} of {owner} is defeated.")
    elif event.HasField("space"):
        line = Words("log.civ.figure_moved", "The {figure} of {owner} moves to {space}.")
    else:
        line = Words("log.civ.figure_home", "The {figure} of {owner} goes back to its card.")
    return _filled(line, event)


def _combat_began(event: events.CombatBegan) -> Words:
    combat = event.combat
    attack: dict[str, Value] = {"player": Who(combat.army.seat), "target": name_of(combat.target)}
    if combat.HasField("defender"):
        line = Words("log.civ.attack_on_rival", "{player} attacks the {target} of {rival} on {space}.")
        return _filled(line, combat, rival=Who(combat.defender), **attack)
    return _filled(Words("log.civ.attack", "{player} attacks the {target} on {space}."), combat, **attack)


def _combat_ended(event: events.CombatEnded) -> Words:
    if event.won:
        line = Words(
            "log.civ.attack_won", "{player} wins the attack, {attack} ({ours}) to {defence} ({theirs})."
        )
    else:
        line = Words(
            "log.civ.attack_lost", "{player} loses the attack, {attack} ({ours}) to {defence} ({theirs})."
        )
    ours = _combat_breakdown(event.combat.attack_die, event.combat.attack)
    theirs = _combat_breakdown(event.combat.defence_die, event.combat.defence)
    return _filled(line, event, ours=ours, theirs=theirs)


def _combat_breakdown(die: int, bonuses: Iterable[Bonus]) -> Value:
    """One side's die and bonuses as a phrase. Bonuses of one source are added up, which keeps it short."""
    amounts = Counter({"die": die})
    for bonus in bonuses:
        amounts[bonus.source] += bonus.amount
    parts = [
        Words("civ.part.bonus", "{source} {amount}", source=name_of(source), amount=amount)
        for source, amount in amounts.items()
    ]
    return _listed(parts)


def _listed(items: Sequence[Value]) -> Value:
    """A list as a phrase. It is split in halves, so that a long list nests only a few phrases deep."""
    if len(items) < 2:
        return items[0] if items else Words("civ.part.nothing", "nothing")
    half = len(items) // 2
    return Words("civ.part.list", "{first}, {rest}", first=_listed(items[:half]), rest=_listed(items[half:]))


_LINES: dict[type[Message], Words | Line | None] = {
    events.TableSet: lambda event: Words(
        "log.civ.table_set",
        "{player} goes first. The victory cards are: {cards}.",
        player=Who(event.first),
        cards=_listed([name_of(card) for card in event.victory_cards]),
    ),
    events.SecretsDealt: Words("log.civ.shuffled", "The tiles and the wonders are shuffled."),
    events.SecretsRedrawn: Words(
        "log.civ.redrawn", "The tiles and the wonders are shuffled again, and the dice will be new."
    ),
    events.PlansChanged: None,
    events.CapitalTileDealt: Words("log.civ.capital_tile", "{player} gets capital tile {tile}."),
    events.MapGrew: _map_grew,
    events.MapTakenUp: Words(
        "log.civ.map_taken_up", "There is no room left, so the forts and capitals are laid again."
    ),
    events.TileDrawn: _either(
        "tile",
        Words("log.civ.tile_drawn", "{player} draws tile {tile}."),
        Words("log.civ.unseen_drawn", "{player} looks at a tile."),
    ),
    events.TileReturned: _tile_returned,
    events.RoundBegan: Words("log.civ.round", "Round {round} begins."),
    events.TurnBegan: Words("log.civ.turn", "It is the turn of {player}."),
    events.DialTurned: _by(
        "icon",
        {
            "barbarian_move": Words("log.civ.dial_move", "Event: the barbarians move."),
            "barbarian_spawn": Words("log.civ.dial_spawn", "Event: defeated barbarians return."),
            "districts": Words("log.civ.dial_districts", "Event: the players use their districts."),
            "government": Words("log.civ.dial_government", "Event: the players may change government."),
            "wonder_ageing": Words("log.civ.dial_ageing", "Event: the wonders on offer age."),
        },
    ),
    events.CardResolving: Words("log.civ.resolving", "{player} resolves {card} at slot {slot}."),
    events.CardResolved: Words("log.civ.resolved", "{player} is done with the card."),
    events.CardReset: Words("log.civ.reset", "{player} resets {card}."),
    events.CardsSwapped: Words("log.civ.swapped", "{player} swaps {card} and {other_card}."),
    events.CardGained: Words("log.civ.gained", "{player} takes {card} into the focus row."),
    events.GovernmentChosen: _either(
        "position",
        Words("log.civ.government", "{player} adopts {government}."),
        Words("log.civ.no_government", "{player} no longer has a government."),
    ),
    events.TradeChanged: _signed(
        Words("log.civ.trade_gained", "{player} gains {count} trade on {card}."),
        Words("log.civ.trade_lost", "{player} gives up {count} trade from {card}."),
    ),
    events.TradeStored: _signed(
        Words("log.civ.trade_stored", "{player} stores {count} trade."),
        Words("log.civ.trade_fetched", "{player} takes {count} trade out of store."),
    ),
    events.ResourceChanged: _signed(
        Words("log.civ.resource_gained", "{player} gains {count} {resource}."),
        Words("log.civ.resource_spent", "{player} gives up {count} {resource}."),
    ),
    events.NaturalWonderLodged: Words("log.civ.lodged", "{player} puts {natural_wonder} on {card}."),
    events.AbilityUsed: Words("log.civ.used", "{player} uses {source}."),
    events.TechMoved: Words("log.civ.tech", "The tech dial of {player} moves to {tech}."),
    events.TokenPlaced: _token_placed,
    events.TokenRemoved: Words("log.civ.token_removed", "The token of {player} leaves {space}."),
    events.TokenFlipped: _either(
        "reinforced",
        Words("log.civ.reinforced", "The token of {player} on {space} is reinforced."),
        Words("log.civ.weakened", "The token of {player} on {space} loses its reinforcement."),
    ),
    events.CityPlaced: _either(
        "capital",
        Words("log.civ.capital_placed", "{player} puts the capital on {space}."),
        Words("log.civ.city_placed", "{player} puts a city on {space}."),
    ),
    events.CityRemoved: Words("log.civ.city_removed", "{player} loses the city on {space}."),
    events.WonderRevealed: _either(
        "wonder",
        Words("log.civ.wonder_revealed", "{wonder} is on offer."),
        Words("log.civ.wonders_gone", "No {type} wonder is left."),
    ),
    events.WonderAged: Words("log.civ.wonder_aged", "{wonder} ages, and costs 1 less."),
    events.WonderPlaced: Words("log.civ.wonder_placed", "{wonder} now stands on {space}."),
    events.FigureAdded: Words("log.civ.figure_added", "{owner} gets a new {figure}."),
    events.FigureRemoved: Words("log.civ.figure_removed", "The {figure} of {owner} leaves play."),
    events.FigureMoved: _figure_moved,
    events.CaravanArrived: Words("log.civ.arrived", "A caravan of {owner} trades at {space}."),
    events.BarbarianMoved: _either(
        "space",
        Words("log.civ.barbarian_moved", "Barbarian {letter} comes to {space}."),
        Words("log.civ.barbarian_gone", "Barbarian {letter} leaves the map."),
    ),
    events.DiplomacyTaken: _by_giver(
        Words("log.civ.pact_taken", "{player} takes {diplomacy} from {giver}."),
        Words("log.civ.envoy_taken", "{player} takes a diplomacy card of {diplomacy}."),
    ),
    events.DiplomacyReturned: _by_giver(
        Words("log.civ.pact_returned", "{player} gives {diplomacy} back to {giver}."),
        Words("log.civ.envoy_returned", "{player} gives the diplomacy card of {diplomacy} back."),
    ),
    events.RivalNamed: Words("log.civ.rival_named", "{player} chooses {rival} for {source}."),
    events.DieRolled: _by(
        "purpose",
        {
            "attack": Words("log.civ.attack_die", "The attacker rolls {value}."),
            "defence": Words("log.civ.defence_die", "The defender rolls {value}."),
            "barbarians": Words("log.civ.barbarian_die", "The barbarians' die shows {value}."),
            "core": Words("log.civ.core_die", "The die for the core tiles shows {value}."),
        },
    ),
    events.CombatBegan: _combat_began,
    events.CombatBoosted: lambda event: _filled(
        Words("log.civ.boosted", "{player} adds {amount} with {source}."), event.bonus, player=Who(event.seat)
    ),
    events.CombatEnded: _combat_ended,
    events.VictoryClaimed: Words("log.civ.claimed", "{player} completes the {agenda} agenda."),
    events.VictoryLost: Words("log.civ.claim_lost", "{player} has too few forts to keep {card}."),
    events.GameEnded: _either(
        "by_round_limit",
        Words("log.civ.end_limit", "The last round is over, and so is the game."),
        Words("log.civ.end_victory", "Four victory cards are claimed, and the game is over."),
    ),
}
