from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context

import pytest

import roundhouse
from roundhouse_civilization.rules import components
from roundhouse_civilization.rules.board import CAPITAL_TILES, TILES
from roundhouse_civilization.rules.core.moments import in_effect
from roundhouse_civilization.rules.core.victory import review_claims
from roundhouse_civilization.rules.fold import FOLD
from roundhouse_kernel.envelope import unwrap, wrap
from roundhouse_proto.civilization.v1 import events_pb2, moves_pb2
from roundhouse_proto.game.v1.game_pb2 import Event

ROUNDS = 60
NO_ROOM_SEED = 363
"""A seed with which five random bots leave no room for a capital, as happens about once in 150 set-ups."""
FEWER_FIGURES_SEED = 1223
"""A seed with which a random bot gains a card that allows fewer figures, which is nearly as rare."""


def check_pieces(state):
    assert state.tokens.keys().isdisjoint(state.cities)
    assert {
        *state.tokens,
        *state.cities,
        *state.barbarians.values(),
    } <= state.board.lands.keys() - state.board.water
    tokens = Counter((token.seat, token.district) for token in state.tokens.values())
    assert all(
        count <= (1 if district else components.CONTROL_TOKENS) for (_, district), count in tokens.items()
    )
    cities, figures = Counter(state.cities.values()), Counter(figure[:2] for figure in state.figures)
    for seat, player in enumerate(state.players):
        assert cities[seat, False] < components.CITIES and (cities[seat, True] == 1 or not state.round)
        assert len({held.card for held in player.row}) == len(components.SLOTS)
        assert all(0 <= held.trade <= components.MAX_TRADE for held in player.row)
        assert sum(held.government for held in player.row) <= 1
        assert 0 <= player.tech <= components.LAST_TECH and 0 <= player.stored_trade <= 4
        for kind, type in components.FIGURE_CARDS.items():
            shown = max((held.card.figures for held in player.row if held.card.type == type), default=0)
            assert figures[seat, kind] == shown or state.task_stack[-1].step == "remove_figure"
    held = Counter(card for player in state.players for card in player.diplomacy)
    assert all(count <= (2 if card.giver is None else 1) for card, count in held.items())
    wonders = [*state.wonders.values(), *state.on_offer.values(), *state.face_down]
    assert len(set(wonders)) == len(wonders)


def check_tiles(state):
    laid = {
        land.tile
        for land in state.board.lands.values()
        if land.tile and not land.fort and not land.capital_tile
    }
    assert sorted([*laid, *state.stack, *state.drawn]) == sorted(set(TILES) - set(CAPITAL_TILES))


def play(seed, bots):
    """Play one game, checking invariants after each move. Returns the types of move and event in it."""
    options = {
        "map": ("placed", "ready_made")[seed // 4 % 2],
        "explore_from": ("capital_tile", "any_edge")[seed % 3 == 0],
    }
    game = roundhouse.new_game("civilization", 2 + seed % 4, seed=seed, round_limit=ROUNDS, **options)
    players = [roundhouse.bot(bots[seat % len(bots)], seed=seed + seat) for seat in range(len(game.players))]
    state, batches = game._table.state, game._table.batches
    while not game.finished:
        view = game.view(game.next_seat)
        assert len(view.moves) > 1
        game.play(players[view.seat].choose(view))
        check_pieces(state)
        assert not list(review_claims(state, range(len(state.players)))), "a claim was overlooked"
        fresh = replace(state, in_effect={})
        assert all(owners == in_effect(fresh, seat) for seat, owners in state.in_effect.items())
    check_tiles(state)
    folded = FOLD.empty()
    for event in (event for batch in batches for event in batch.events):
        FOLD.evolve(folded, unwrap(Event.FromString(wrap(Event, event).SerializeToString())))
    assert folded == state
    return {type(message).__name__ for batch in batches for message in (batch.move, *batch.events)}


def bots_for(seed):
    return [("standard",), ("standard", "random"), ("standard",), ("random",), ("standard",)][seed % 5]


@pytest.mark.parametrize("seed", range(6))
def test_a_self_played_game_keeps_the_piece_limits_to_its_end(seed):
    assert {"GameEnded", "CardResolving"} <= play(seed, bots_for(seed))


@pytest.mark.parametrize(
    ("seed", "event"), [(NO_ROOM_SEED, "MapTakenUp"), (FEWER_FIGURES_SEED, "FigureRemoved")]
)
def test_the_rarest_events_keep_the_piece_limits_too(seed, event):
    assert event in play(seed, bots_for(seed))


@pytest.mark.long
@pytest.mark.timeout(3600)
def test_five_hundred_games_use_every_kind_of_move_and_event():
    seeds = [*range(499), NO_ROOM_SEED, FEWER_FIGURES_SEED]
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        seen = set().union(*pool.map(play, seeds, map(bots_for, seeds)))

    kinds = {
        kind.message_type.name
        for union in (moves_pb2.Move, events_pb2.Event)
        for kind in union.DESCRIPTOR.fields
    }
    # No move causes this one: it takes an organiser's rewind, which the gateway's tests make.
    assert kinds - seen == {"SecretsRedrawn"}
