"""Starting a game from a described position. It becomes ordinary events, so nothing else knows of it."""

from collections.abc import Sequence

from google.protobuf.message import Message

from roundhouse_civilization.rules import flow, setup
from roundhouse_civilization.rules.components import LEADERS, VICTORY_CARDS, WONDER_TYPES
from roundhouse_civilization.rules.core.industry import next_wonder
from roundhouse_civilization.rules.core.play import Play
from roundhouse_civilization.rules.core.turns import take_turn
from roundhouse_civilization.rules.scenario import checks, decks, holdings, pieces
from roundhouse_civilization.rules.scenario.lands import Map, draw_map
from roundhouse_civilization.rules.state import State
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.civilization.v1 import events_pb2 as events
from roundhouse_proto.civilization.v1.options_pb2 import EXPLORE_FROM_ANY_EDGE, Options
from roundhouse_proto.civilization.v1.scenario_pb2 import Scenario, ScenarioPlayer

Seats = Sequence[tuple[str, int, ScenarioPlayer]]
"""Each seat, after its field."""


def set_up(players: int, options: Options, seed: bytes) -> Sequence[Message]:
    if options.map or options.leaders:
        raise Refusal("scenario_and_map", "A scenario has its own map and leaders. Leave those options out.")
    setup.checked_options(options, players)
    scenario = options.scenario
    checks.at_most("players", scenario.players, players)
    given = [*scenario.players, *[ScenarioPlayer()] * (players - len(scenario.players))]
    seats = [(f"players[{seat}]", seat, player) for seat, player in enumerate(given)]
    play, map = Play(State()), draw_map(scenario, players)
    play.emit(_table(options, seats, seed))
    _deal(play, scenario, map, seed)
    _populate(play, scenario, map, seats)
    round = checks.between("round", scenario.round or 1, 1, options.round_limit or setup.LONGEST_GAME)
    turn = scenario.turn if scenario.HasField("turn") else scenario.first
    play.emit(events.RoundBegan(round=round))
    play.then(take_turn(checks.between("turn", turn, 0, players - 1)))
    return flow.run_on(play)


def _table(options: Options, seats: Seats, seed: bytes) -> events.TableSet:
    scenario = options.scenario
    leaders: list[str] = []
    for field, _, player in seats:
        if player.leader:
            checks.unused(
                f"{field}.leader", checks.one_of(f"{field}.leader", player.leader, LEADERS), leaders
            )
        leaders.append(player.leader)
    cards = checks.distinct(
        "victory_cards", scenario.victory_cards, VICTORY_CARDS, setup.VICTORY_CARDS_IN_PLAY
    )
    return events.TableSet(
        leaders=leaders,
        first=checks.between("first", scenario.first, 0, len(seats) - 1),
        victory_cards=cards or setup.victory_cards(seed, shuffle_forts=True),
        explore_anywhere=options.explore_from == EXPLORE_FROM_ANY_EDGE,
        round_limit=options.round_limit,
    )


def _deal(play: Play, scenario: Scenario, map: Map, seed: bytes) -> None:
    wonders, stack = decks.wonders(scenario, seed), decks.stack(scenario, map, seed)
    play.emit(events.SecretsDealt(seed=seed, stack=stack, wonders=wonders, dice=decks.dice(scenario)))
    for type in WONDER_TYPES:
        play.emit(next_wonder(play.state, type))
    for id in checks.distinct("aged", scenario.aged, scenario.on_offer, len(WONDER_TYPES)):
        play.emit(events.WonderAged(wonder=id))


def _populate(play: Play, scenario: Scenario, map: Map, seats: Seats) -> None:
    if not map.lands:
        raise Refusal("scenario_without_map", "A scenario needs a map: `ready_made`, `tiles` or `spaces`.")
    for field, _, player in seats:
        for space in pieces.settled(field, player) & map.lands.keys():
            map.lands[space].ClearField("resource")
    play.emit(events.MapGrew(lands=map.lands.values()))
    stars = dict(zip(play.state.clockwise_from(scenario.first), map.stars, strict=False))
    for field, seat, player in seats:
        holdings.lay_row(play, field, seat, player)
        pieces.place_cities(play, field, seat, player, stars.get(seat))
        pieces.place_tokens(play, field, seat, player)
    for field, seat, player in seats:
        pieces.place_figures(play, field, seat, player)
        holdings.hand_out(play, field, seat, player)
    pieces.place_wonders(play, scenario)
    pieces.place_barbarians(play, scenario)
