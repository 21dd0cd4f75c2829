"""Starts a game from a scenario. The position is written as ordinary events, so no rule knows of it."""

from collections.abc import Sequence

from google.protobuf.message import Message

from roundhouse_civilization.rules import setup, task_runner
from roundhouse_civilization.rules.components import LEADERS, VICTORY_CARDS, WONDER_TYPES
from roundhouse_civilization.rules.core.industry import next_wonder
from roundhouse_civilization.rules.core.steps import BatchBuilder, StepResult
from roundhouse_civilization.rules.core.turns import take_turn
from roundhouse_civilization.rules.scenario import checks, decks, holdings, pieces
from roundhouse_civilization.rules.scenario.map import ScenarioMap, draw_map
from roundhouse_civilization.rules.state import State
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.civilization.v1 import events_pb2 as events
from roundhouse_proto.civilization.v1.options_pb2 import EXPLORE_FROM_ANY_EDGE, Options
from roundhouse_proto.civilization.v1.scenario_pb2 import Scenario, ScenarioPlayer

Seats = Sequence[tuple[str, int, ScenarioPlayer]]
"""For each seat: its field's path for refusals, its number, and its part of the scenario."""


def set_up(players: int, options: Options, seed: bytes) -> Sequence[Message]:
    if options.map or options.leaders:
        raise Refusal("scenario_and_map", "A scenario has its own map and leaders. Leave those options out.")
    setup.checked_options(options, players)
    scenario = options.scenario
    checks.at_most("players", scenario.players, players)
    given = [*scenario.players, *[ScenarioPlayer()] * (players - len(scenario.players))]
    seats = [(f"players[{seat}]", seat, player) for seat, player in enumerate(given)]
    batch = BatchBuilder(State())
    batch.apply(_set_up_events(batch.state, options, seats, seed))
    return task_runner.run_until_decision(batch)


def _set_up_events(state: State, options: Options, seats: Seats, seed: bytes) -> StepResult:
    scenario, map = options.scenario, draw_map(options.scenario, len(seats))
    yield _table_set(options, seats, seed)
    wonders, stack = decks.wonders(scenario, seed), decks.stack(scenario, map, seed)
    yield events.SecretsDealt(seed=seed, stack=stack, wonders=wonders, dice=decks.dice(scenario))
    yield from (next_wonder(state, type) for type in WONDER_TYPES)
    for id in checks.distinct("aged", scenario.aged, scenario.on_offer, len(WONDER_TYPES)):
        yield events.WonderAged(wonder=id)
    yield from _place_pieces(state, scenario, map, seats)
    last_round = options.round_limit or setup.MAX_ROUND_LIMIT
    yield events.RoundBegan(round=checks.between("round", scenario.round or 1, 1, last_round))
    turn = scenario.turn if scenario.HasField("turn") else scenario.first
    yield take_turn(checks.between("turn", turn, 0, len(seats) - 1))


def _table_set(options: Options, seats: Seats, seed: bytes) -> events.TableSet:
    scenario = options.scenario
    leaders: list[str] = []
    for field, _, player in seats:
        if player.leader:
            checks.one_of(f"{field}.leader", player.leader, LEADERS)
            checks.unused(f"{field}.leader", player.leader, leaders)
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


def _place_pieces(state: State, scenario: Scenario, map: ScenarioMap, seats: Seats) -> StepResult:
    if not map.lands:
        raise Refusal("scenario_without_map", "A scenario needs a map: `ready_made`, `tiles` or `spaces`.")
    for field, _, player in seats:
        for space in pieces.occupied_spaces(field, player) & map.lands.keys():
            map.lands[space].ClearField("resource")
    yield events.MapGrew(lands=map.lands.values())
    stars = dict(zip(state.clockwise_from(scenario.first), map.stars, strict=False))
    for field, seat, player in seats:
        yield from holdings.set_focus_row(state, field, seat, player)
        yield from pieces.place_cities(state, field, seat, player, stars.get(seat))
        yield from pieces.place_tokens(state, field, seat, player)
    for field, seat, player in seats:
        yield from pieces.place_figures(state, field, seat, player)
        yield from holdings.give_holdings(state, field, seat, player)
    yield from pieces.place_wonders(state, scenario)
    yield from pieces.place_barbarians(state, scenario)
