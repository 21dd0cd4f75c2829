import pytest

import roundhouse
from roundhouse_proto.civilization.v1 import moves_pb2 as moves
from tests.support.civilization.tables import space_text, table

FORT_CARDS = ["fortified", "expeditionary"]


def play_out(names, seed, round_limit=60):
    """Play a whole game with a new bot for each move, as a server does."""
    game = roundhouse.new_game("civilization", len(names), seed=seed, round_limit=round_limit)
    made = 0
    while (seat := game.next_seat) is not None:
        game.play(roundhouse.bot(names[seat], seed=made).choose(game.view(seat)))
        made += 1
    return game, made


def choice(game):
    return roundhouse.bot("standard", seed=0).choose(game.game.view(game.seat)).message


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_standard_bots_end_their_game_by_victory(players):
    game, _ = play_out(["standard"] * players, seed=players)

    state = game.view().state
    assert not state.by_round_limit
    assert len(state.players[game.standings()[0].seat].claims) >= 4


@pytest.mark.parametrize("names", [["standard", "random"], ["random", "random", "standard"]])
def test_the_standard_bot_alone_wins_against_random_bots(names):
    game, _ = play_out(names, seed=1)

    assert not game.view().state.by_round_limit
    assert [names[standing.seat] for standing in game.standings() if standing.place == 1] == ["standard"]


def test_the_same_seeds_give_the_same_game():
    one, other = (play_out(["standard"] * 2, seed=7, round_limit=6)[0] for _ in range(2))

    assert one.log() == other.log()


def test_random_bots_finish_a_turn_in_a_few_moves():
    game, made = play_out(["random"] * 3, seed=1, round_limit=20)

    assert game.round == 20
    assert made / (3 * 20) < 10


def test_the_standard_bot_has_an_answer_wherever_random_play_leads():
    game = roundhouse.new_game("civilization", 4, seed=3, round_limit=25)
    standard, random = roundhouse.bot("standard", seed=1), roundhouse.bot("random", seed=1)
    while (seat := game.next_seat) is not None:
        view = game.view(seat)
        assert standard.choose(view) in view.moves
        game.play(random.choose(view))


def test_an_army_takes_a_fort_sooner_than_a_barbarian():
    game = table(
        {"row": ["growth", "culture", "science", "economy", "industry", "military"]},
        spaces=[{"at": ["2,0"], "terrain": "forest", "fort": True}, {"at": ["0,1"], "barbarian": "A"}],
    )

    assert choice(game) == moves.PickCard(position=5)
    assert space_text(choice(game.card("military")).space) == "2,0"


@pytest.mark.parametrize(("card", "wanted"), [("diplomatic_hoarder", "1,0"), ("explorer_aesthetic", "-1,0")])
def test_a_control_token_goes_where_it_serves_a_cards_nearer_agenda(card, wanted):
    on_the_edge = [f"{-step},{step - 6}" for step in range(6)]
    game = table(
        {"tokens": on_the_edge},
        spaces=[
            {"at": ["1,0"], "resource": "oil"},
            {"at": ["-2,0"], "terrain": "water"},
        ],
        victory_cards=[*FORT_CARDS, card],
    )

    assert space_text(choice(game.card("culture")).space) == wanted
