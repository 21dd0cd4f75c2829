"""Sets up a new game: options, leaders, decks and the map."""

from collections.abc import Iterable

from google.protobuf.message import Message

from roundhouse_civilization.rules import task_runner
from roundhouse_civilization.rules.board import (
    CAPITAL_TILES,
    MAP_DATA,
    TILES,
    Placement,
    ReadyMadeMap,
    ready_made,
)
from roundhouse_civilization.rules.components import (
    ERAS,
    FIGURE_CARDS,
    FOCUS_CARDS,
    LEADERS,
    VICTORY_CARDS,
    WONDER_TYPES,
    WONDERS,
    FocusCard,
)
from roundhouse_civilization.rules.core.exploration import fill_holes, tile_laid
from roundhouse_civilization.rules.core.focus_row import adjust_figure_count
from roundhouse_civilization.rules.core.industry import next_wonder
from roundhouse_civilization.rules.core.map_setup import capital_founded, fort_placed, make_map
from roundhouse_civilization.rules.core.steps import BatchBuilder, StepResult, roll
from roundhouse_civilization.rules.core.turns import begin_round
from roundhouse_civilization.rules.state import State
from roundhouse_kernel.draws import draw
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.civilization.v1 import events_pb2 as events
from roundhouse_proto.civilization.v1 import options_pb2
from roundhouse_proto.civilization.v1.options_pb2 import Options

VICTORY_CARDS_IN_PLAY = 5
MAX_ROUND_LIMIT = 1000
_ROW_WITHOUT_LEADER = ("growth", "culture", "science", "economy", "industry", "military")


def set_up(players: int, options: Message, seed: bytes) -> list[Message]:
    batch = BatchBuilder(State())
    batch.apply(_set_up_events(batch.state, players, checked_options(options, players), seed))
    return task_runner.run_until_decision(batch)


def checked_options(options: Message, players: int) -> Options:
    if not isinstance(options, Options):
        raise Refusal("wrong_options", "Those are not options of {title}.", title="civilization")
    if not 0 <= options.round_limit <= MAX_ROUND_LIMIT:
        raise Refusal(
            "bad_round_limit", "The round limit is from 1 to {most}, or 0 for none.", most=MAX_ROUND_LIMIT
        )
    if options.leaders and not len(options.leaders) == len(LEADERS.keys() & set(options.leaders)) == players:
        raise Refusal(
            "bad_leaders",
            "Name a different leader for each seat, from: {leaders}.",
            leaders=", ".join(LEADERS),
        )
    return options


def shuffled(items: Iterable[str], seed: bytes, purpose: str) -> list[str]:
    """The items in an order that depends only on the seed and the purpose."""
    left = list(items)
    return [left.pop(draw(seed, f"{purpose} {number}", len(left))) for number in range(len(left))]


def wonder_decks(seed: bytes) -> list[str]:
    """The shuffled wonder decks. One ancient and one medieval wonder of each type are left out."""
    decks = []
    for type in WONDER_TYPES:
        for era in ERAS:
            pile = shuffled(
                (id for id, w in WONDERS.items() if (w.type, w.era) == (type, era)), seed, f"{type} {era}"
            )
            decks += pile if era == "modern" else pile[1:]
    return decks


def starting_row(leader: str) -> list[FocusCard]:
    """A leader's first focus row. A unique card of level I replaces the standard card of its type.

    Only a scenario has seats with no leader.
    """
    first = [card for card in FOCUS_CARDS.values() if card.level == 1 and card.leader in ("", leader)]
    by_type = {card.type: card for card in sorted(first, key=lambda card: card.leader)}
    return [by_type[type] for type in (LEADERS[leader].starting_row if leader else _ROW_WITHOUT_LEADER)]


def victory_cards(seed: bytes, shuffle_forts: bool = False) -> list[str]:
    """Draw both fort cards and three others.

    A scenario shuffles all twelve, so its seed draws differently.
    """
    aside = [id for id, card in VICTORY_CARDS.items() if card.fort and not shuffle_forts]
    pile = shuffled((id for id in VICTORY_CARDS if id not in aside), seed, "victory card")
    return sorted(aside + pile, key=lambda id: not VICTORY_CARDS[id].fort)[:VICTORY_CARDS_IN_PLAY]


def _set_up_events(state: State, players: int, options: Options, seed: bytes) -> StepResult:
    yield events.TableSet(
        leaders=options.leaders or shuffled(LEADERS, seed, "leader")[:players],
        first=draw(seed, "first player", players),
        victory_cards=victory_cards(seed),
        explore_anywhere=options.explore_from == options_pb2.EXPLORE_FROM_ANY_EDGE,
        round_limit=options.round_limit,
    )
    ready = ready_made(players) if options.map == options_pb2.MAP_CHOICE_READY_MADE else None
    out = [*CAPITAL_TILES, *(tile for tile, _ in (ready.core if ready else ()))]
    stack = shuffled((tile for tile in TILES if tile not in out), seed, "tile")
    yield events.SecretsDealt(seed=seed, stack=stack, wonders=wonder_decks(seed))
    yield from (next_wonder(state, type) for type in WONDER_TYPES)
    for seat, player in enumerate(state.players):
        for position, card in enumerate(starting_row(player.leader)):
            yield events.CardGained(seat=seat, position=position, card=card.id)
        yield from (adjust_figure_count(seat, kind) for kind in FIGURE_CARDS)
    yield from _ready_made_map(state, ready) if ready else _core(state, seed)
    yield from (fill_holes(), begin_round())


def _core(state: State, seed: bytes) -> StepResult:
    players = len(state.players)
    for seat, tile in enumerate(shuffled(CAPITAL_TILES, seed, "capital tile")[:players]):
        yield events.CapitalTileDealt(seat=seat, tile=tile)
    yield (die := roll(state, "core"))
    side = "A" if die.value <= 3 else "B"
    for (q, r), rotation in MAP_DATA["cores"][f"{2 if players <= 3 else 4}{side}"]:
        yield events.TileDrawn(seat=state.first, tile=state.stack[-1])
        yield tile_laid(state.drawn[0], Placement(side, (q, r), rotation))
    yield make_map()


def _ready_made_map(state: State, ready: ReadyMadeMap) -> StepResult:
    yield from (tile_laid(tile, placement) for tile, placement in ready.core)
    yield from (fort_placed(state, space) for space in ready.forts)
    for seat, (tile, placement) in zip(state.clockwise_from(state.first), ready.capitals, strict=True):
        yield events.CapitalTileDealt(seat=seat, tile=tile)
        yield from capital_founded(seat, tile, placement)
