"""An attack: choosing its target, adding up bonuses, rolling the dice and spending tokens."""

from collections.abc import Iterator

from roundhouse_civilization.rules.components import name_of
from roundhouse_civilization.rules.core import moments, queries
from roundhouse_civilization.rules.core.combat_result import settle_combat
from roundhouse_civilization.rules.core.diplomacy import held_from, returned
from roundhouse_civilization.rules.core.moments import Moment, Purpose
from roundhouse_civilization.rules.core.options import each_figure, named_option
from roundhouse_civilization.rules.core.paths import Path, targets
from roundhouse_civilization.rules.core.steps import Option, StepResult, action, decision, roll
from roundhouse_civilization.rules.core.trade import TRADE, spend_option, trade_tokens
from roundhouse_civilization.rules.hexes import Space, around, write_space
from roundhouse_civilization.rules.state import Diplomacy, Figure, State
from roundhouse_kernel.messages import Words
from roundhouse_proto.civilization.v1 import events_pb2 as events
from roundhouse_proto.civilization.v1.moves_pb2 import Spend
from roundhouse_proto.civilization.v1.pieces_pb2 import Bonus, Combat

FIXED_DEFENCE = {"city_state": 8, "fort": 6}
ARMY_SUPPORT = 2


@decision(Words("civ.ask.pick_target", "What does the army attack?"))
def pick_target(state: State, seat: int, figure: Figure, trail: Path) -> Iterator[Option]:
    found = targets(state, seat, trail[-1])
    for target in found:
        if not target.figure:
            label = Words("civ.label.target", "Attack the {target}", target=name_of(target.kind))
            yield named_option(target.kind, label, fight(seat, figure, trail, target.kind, target.seat))
    yield from each_figure(
        state,
        [target.figure for target in found if target.figure],
        Words("civ.pick.target_figure", "Attack the {name} of {player}"),
        lambda other: [fight(seat, figure, trail, other.kind, other.seat, (other,))],
    )


@action
def fight(
    state: State,
    seat: int,
    figure: Figure,
    trail: Path,
    kind: str,
    rival: int | None = None,
    figures: tuple[Figure, ...] = (),
) -> StepResult:
    """Run a combat. `kind` is the target's kind, and `figures` holds the target if that is a figure."""
    yield from begin_combat(state, figure, trail[-1], kind, rival, figures)
    yield roll(state, "attack")
    yield roll(state, "defence")
    yield from (boost(side) for side in (seat, rival) if side is not None)
    yield settle_combat(seat, figure, trail)


def begin_combat(
    state: State, figure: Figure, space: Space, kind: str, rival: int | None, figures: tuple[Figure, ...]
) -> StepResult:
    """The events of an attack before the dice: returned diplomacy cards, and both sides' bonuses."""
    seat = figure.seat
    city_state = Diplomacy(state.board.lands[space].city_state)
    if kind == "city_state" and city_state in state.players[seat].diplomacy:
        yield from returned(seat, [city_state])
    if rival is not None:
        yield from returned(seat, held_from(state, seat, rival))
    target = figures[0].message() if figures else None
    combat = Combat(
        army=figure.message(), space=write_space(space), target=kind, defender=rival, figure=target
    )
    card = state.current.card
    attack = [
        ("slot", state.current.slot),
        (card.id, card.attack),
        *_bonuses(moments.attack_bonus, state, seat, combat),
    ]
    defence = list(_defence(state, combat, space, figures))
    combat.attack.extend(Bonus(source=source, amount=amount) for source, amount in attack if amount)
    combat.defence.extend(Bonus(source=source, amount=amount) for source, amount in defence if amount)
    yield events.CombatBegan(combat=combat)


@decision(Words("civ.ask.boost", "Spend tokens on the combat?"), optional=True)
def boost(state: State, seat: int) -> Iterator[Option]:
    """Spend tokens to add to a total or to reroll. The attacker finishes before the defender starts."""
    attacking, again = seat == state.current.seat, boost(seat)
    for position in [state.current.position] if attacking else state.players[seat].positions("military"):
        for token in trade_tokens(state, seat, position):
            add, reroll = (Spend(token=token, use=use, position=position) for use in ("add", "reroll"))
            added = events.CombatBoosted(seat=seat, bonus=Bonus(source=TRADE, amount=1))
            label = Words("civ.label.add_one", "Spend {token} for +1", token=name_of(token))
            yield spend_option(state, seat, add, label, [added, again])
            rolled = roll(state, "attack" if attacking else "defence")
            label = Words("civ.label.reroll", "Spend {token} to roll again", token=name_of(token))
            yield spend_option(state, seat, reroll, label, [rolled, again])
    for others in moments.combat_options.ask(state, seat, again):
        yield from others


def _bonuses(moment: Moment[[Combat], int], state: State, seat: int, combat: Combat) -> list[tuple[str, int]]:
    sources = (owner.source for owner in moment.owners(state, seat))
    return list(zip(sources, moment.ask(state, seat, combat), strict=True))


def _defence(
    state: State, combat: Combat, space: Space, target: tuple[Figure, ...]
) -> Iterator[tuple[str, int]]:
    if combat.target in FIXED_DEFENCE:
        yield combat.target, FIXED_DEFENCE[combat.target]
        return
    attacker, defender = combat.army.seat, combat.defender
    difficulty = queries.difficulty(state, attacker, Purpose.COMBAT)(space)
    yield "terrain", difficulty * (2 if combat.target in ("city", "capital") else 1)
    if not combat.HasField("defender"):
        return
    if not target:
        near = (state.tokens.get(other) for other in (space, *around(space)))
        count = sum(token.reinforced for token in near if token and token.seat == defender)
        yield "reinforcement", count
        for side in (attacker, defender):
            changes = _bonuses(moments.reinforcement_bonus, state, side, combat)
            yield from ((source, count * change) for source, change in changes)
    if any(army.seat == defender and army not in target for army in queries.armies_at(state, space)):
        yield "army", ARMY_SUPPORT
    yield from _bonuses(moments.defence_bonus, state, defender, combat)
