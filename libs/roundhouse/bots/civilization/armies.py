"""Scores army moves, attack targets and the tokens spent in a combat."""

from roundhouse.bots.civilization.industry import city_worth
from roundhouse.bots.civilization.pathfinding import reachable, start_spaces, value_map
from roundhouse.bots.civilization.position import CivPosition, Scorer, per_decision
from roundhouse.bots.civilization.territory import ATTACKING_WONDERS, contents_worth, token_worth
from roundhouse_civilization.rules.components import AGENDAS, FIFTH_SLOT, FOCUS_CARDS, FocusCard
from roundhouse_civilization.rules.hexes import Space, read_space, within
from roundhouse_proto.civilization.v1.moves_pb2 import PickOption, PickSpace, Spend
from roundhouse_proto.civilization.v1.view_pb2 import Player

_FORT_VALUE = 16
_LOST_ARMY_COST = 0.7
_NEXT_TURN_DISCOUNT = 0.45
"""The factor on an attack's worth if the attack must wait for another turn."""
_DIE = range(1, 7)
_WIN_CHANCE = {
    lead: sum(lead + ours > theirs for ours in _DIE for theirs in _DIE) / 36 for lead in range(-5, 7)
}


def military_worth(position: CivPosition, card: FocusCard, slot: int) -> float:
    """The worth of a military card: its best attacks in reach, or else marching towards one."""
    targets = _targets(position)
    reached = reachable(position, start_spaces(position, "army"), card, slot, targets)
    strength = _strength(position, card, slot)
    attacks = sorted((_attack_worth(position, space, strength) for space in reached & targets), reverse=True)
    return max(0.6 * slot, sum(attacks[:1]) + 0.5 * sum(attacks[1 : card.figures]))


def travel(position: CivPosition, move: PickSpace | PickOption) -> float:
    """The gain from an army's move, compared with staying put. Exploring is left to caravans."""
    if isinstance(move, PickOption):
        return -1
    space, values, staying = read_space(move.space), _space_values(position), _value_of_staying(position)
    if space not in _targets(position):
        return values.get(space, 0) - staying
    strength = _strength(position, FOCUS_CARDS[position.view.resolving.card], position.view.resolving.slot)
    # Beating a token or barbarian also clears the path, while losing sends the army home.
    opened = 0 if space in position.cities else min(values.get(space, 0) * 1.6, staying + 2)
    attack = _attack_worth(position, space, strength) + _chance(position, space, strength) * opened
    return attack - 0.8 * staying


@per_decision
def _value_of_staying(position: CivPosition) -> float:
    starts = start_spaces(position, "army", position.task.figure.number)
    return max((_space_values(position).get(space, 0) for space in starts), default=0)


@per_decision
def _space_values(position: CivPosition) -> dict[Space, float]:
    """The worth of each space as the start of an attack, once the card is back in the fifth slot."""
    card, targets = FOCUS_CARDS[position.view.resolving.card], _targets(position)
    strength = _strength(position, card, FIFTH_SLOT)
    goals = {space: _NEXT_TURN_DISCOUNT * _attack_worth(position, space, strength) for space in targets}
    return value_map(position, goals, targets, card.over_water)


@per_decision
def _targets(position: CivPosition) -> set[Space]:
    held = position.forts.union(position.city_states, position.holders) - position.friendly
    return held.union(position.barbarians, position.rival_figures)


def _strength(position: CivPosition, card: FocusCard, slot: int) -> int:
    wonders = sum(id in ATTACKING_WONDERS for id in position.me.wonders)
    return slot + card.attack + position.trade("military") + 2 * wonders


def _defence(position: CivPosition, space: Space) -> int:
    difficulty, holder = position.difficulty.get(space, 1), position.holders.get(space)
    if space in position.barbarians or holder == position.seat:
        return difficulty
    if holder is None:
        return 6 if space in position.forts else 8 if space in position.city_states else difficulty
    reinforced = len(_reinforced(position)[holder] & within(space, 1))
    guarded = position.rival_figures.get(space) == "army"
    terrain = difficulty * (2 if space in position.cities else 1)
    return terrain + reinforced + 2 * guarded + _defence_bonuses(position)[holder]


@per_decision
def _reinforced(position: CivPosition) -> list[set[Space]]:
    return [
        {read_space(token.space) for token in one.tokens if token.reinforced} for one in position.view.players
    ]


@per_decision
def _defence_bonuses(position: CivPosition) -> list[int]:
    """The bonus that each seat adds to any defence."""
    wonders = {"petra": 2, "alhambra": 2, "ruhr_valley": 5}
    return [
        _military_trade(player) + sum(wonders.get(id, 0) for id in player.wonders)
        for player in position.view.players
    ]


def _chance(position: CivPosition, space: Space, strength: int) -> float:
    return _WIN_CHANCE[max(-5, min(6, strength - _defence(position, space)))]


def _attack_worth(position: CivPosition, space: Space, strength: int) -> float:
    chance = _chance(position, space, strength)
    high_rolls = sum(strength + die >= AGENDAS["devastating"].at_least for die in _DIE) / len(_DIE)
    captured = _capture_worth(position, space) + 12 * position.weights["devastating"] * high_rolls
    return chance * captured - (1 - chance) * _LOST_ARMY_COST


def _capture_worth(position: CivPosition, space: Space) -> float:
    weights = position.weights
    if space in position.barbarians:
        return 1.5 + 0.4 * len(position.friendly & within(space, 1)) + 6 * (space in position.forts)
    if space in position.friendly:
        return 0.5
    if space in position.forts:
        return _fort_worth(position, space)
    if space in position.cities and position.cities[space][1].capital:
        wonder = contents_worth(position, space) if space in position.wonders else 0
        return 1.5 + 13 * weights["warmonger"] + wonder
    if space in position.cities or space in position.city_states:
        conquest = 7 * weights["warmonger"] * (space in position.city_states)
        city = city_worth(position, space) if position.me.cities_left else 0
        return city + contents_worth(position, space) + conquest
    if space in position.tokens:
        return token_worth(position, space) + 2 * _shields_fort(position, space)
    return 0.5


def _fort_worth(position: CivPosition, space: Space) -> float:
    """The worth of taking a fort. Two forts claim both fort cards, so a third adds little."""
    enough = len(position.forts & position.friendly) >= AGENDAS["expeditionary"].at_least
    return city_worth(position, space) + contents_worth(position, space) + (2 if enough else _FORT_VALUE)


def _shields_fort(position: CivPosition, space: Space) -> bool:
    seat, token = position.tokens[space]
    return token.reinforced and any(
        position.holders.get(fort) == seat for fort in position.forts & within(space, 1)
    )


def _boost(position: CivPosition, move: Spend) -> float:
    """Add to the total if that is enough to win. Otherwise reroll if a better die could win."""
    combat = position.view.combat
    attack, defence = combat.attack_total, combat.defence_total
    attacking, tokens = combat.army.seat == position.seat, max(1, position.trade("military"))
    die, short = (
        (combat.attack_die, defence + 1 - attack) if attacking else (combat.defence_die, attack - defence)
    )
    if short > 0 and move.use == "reroll":
        return 1 if short < max(_DIE) - die + tokens else -1
    if short > 0:
        return 2 if short <= tokens * (1 if move.token == "trade" else 2) else -1
    if not attacking or move.use == "reroll":
        return -1
    reply = _military_trade(position.view.players[combat.defender]) if combat.HasField("defender") else 0
    devastates = position.weights["devastating"] and 0 < AGENDAS["devastating"].at_least - attack <= tokens
    return 1 if short + reply > 0 or devastates else -1


def _military_trade(player: Player) -> int:
    return sum(held.trade for held in player.row if FOCUS_CARDS[held.card].type == "military")


def _annex(position: CivPosition, move: PickSpace) -> float:
    return _capture_worth(position, read_space(move.space))


SCORERS: dict[str, Scorer] = {
    # Attacking the space is better than attacking a figure on it.
    "pick_target": lambda position, move: isinstance(move, PickOption),
    "boost": _boost,
    "broadcast": _annex,
    "convert_city": _annex,
    "conquer_or_liberate": lambda position, move: move.id == "conquer",
    "scorch": lambda position, move: move.id == "exchange",
}
