"""What a client that knows no rules is told about moves, decisions and the table."""

import roundhouse
from roundhouse_civilization.rules.core.combat_result import with_totals
from roundhouse_civilization.rules.move_details import details
from roundhouse_civilization.rules.title import TITLE
from roundhouse_proto.civilization.v1 import events_pb2 as events
from roundhouse_proto.civilization.v1 import moves_pb2 as moves
from tests.support.civilization.tables import at, space_text, table
from tests.support.engine.scores import by_round

OFFER = ["petra", "stonehenge", "colossus", "oracle"]


def details_of(game, move):
    return details(game.state, game.seat, move)


def subjects(game, move):
    return [(subject.kind, subject.id) for subject in details_of(game, move).subjects]


def pick(space):
    return moves.PickSpace(space=dict(zip("qr", at(space), strict=True)))


def parts(bonuses):
    return [(bonus.source, bonus.amount) for bonus in bonuses]


def siege(dice=(6, 1), **attacker):
    """The army is about to move, two steps from a reinforced token of China's."""
    attacker = {"row": ["military"], "armies": ["1,0"]} | attacker
    defender = {"leader": "china", "reinforced": ["3,0", "4,0"], "trade": {"military": 1}}
    return table(attacker, defender, dice=list(dice)).card("military")


def test_a_card_of_the_row_is_named_by_its_seat_and_position():
    game = table({"row": ["iron_working"]})

    assert subjects(game, moves.PickCard(position=5)) == [("row_card", "0/5"), ("component", "iron_working")]


def test_a_card_to_plunder_is_in_the_row_of_the_rival():
    rival = {"capital": "2,0", "row": ["culture"], "trade": {"culture": 1}}
    game = table({"row": ["military"], "armies": ["1,0"]}, rival, dice=[6, 1]).card("military").space("2,0")

    assert subjects(game, moves.PickCard(position=5)) == [("row_card", "1/5"), ("component", "early_empire")]
    assert game.view().decision.about.rival == 1


def test_a_decision_to_move_names_the_figure_its_space_and_its_movement():
    about = siege().view().decision.about

    assert (about.source, about.figure.kind, space_text(about.space), about.left) == (
        "masonry",
        "army",
        "1,0",
        3,
    )


def test_tokens_beside_any_city_are_about_no_one_space():
    about = table({"row": ["culture"]}).card("culture").space("1,0").view().decision.about

    assert (about.source, about.left, about.HasField("space")) == ("early_empire", 1, False)


def test_paying_for_a_wonder_names_it_and_the_production_so_far():
    builder = {"row": ["industry"], "trade": {"industry": 3}, "resources": ["mercury", "marble"]}
    game = table(builder, on_offer=OFFER).card("industry").component("oracle")

    about = game.view().decision.about
    assert (about.component, about.production) == ("oracle", 5)


def test_an_attack_is_previewed_with_its_path_and_bonuses_but_no_dice():
    outcome = details_of(siege(), pick("3,0")).civilization

    [combat] = outcome.combats
    assert list(map(space_text, outcome.path)) == ["1,0", "2,0", "3,0"]
    assert (combat.target, combat.defender, combat.attack_die, combat.defence_die) == ("token", 1, 0, 0)
    assert (combat.attack_total, combat.defence_total) == (5, 5)
    assert parts(combat.attack) == [("slot", 5)]
    assert parts(combat.defence) == [("terrain", 1), ("reinforcement", 2), ("china", 2)]
    assert outcome == details_of(siege(dice=(1, 6)), pick("3,0")).civilization


def test_a_combat_is_explained_while_it_lasts_and_afterwards():
    game = siege().space("3,0")
    during = game.view()
    [ended] = game.spend(use="add").finish().events(events.CombatEnded)

    assert (during.combat.attack_die, during.combat.defence_die) == (6, 1)
    assert (during.combat.attack_total, during.combat.defence_total) == (11, 6)
    assert (during.decision.seat, space_text(during.decision.about.space)) == (1, "3,0")
    assert parts(ended.combat.defence) == [*parts(during.combat.defence), ("trade", 1)]
    assert TITLE.describe(ended).english(["Anna"]) == (
        "Anna wins the attack, 11 (die 6, slot 5) "
        "to 7 (die 1, terrain 1, reinforcement 2, Qin Shi Huang 2, trade 1)."
    )


def test_a_card_shows_the_slot_at_which_it_would_resolve():
    game = table({"government": "republic"})

    assert [held.slot for held in game.player().row] == [1, 3, 2, 3, 4, 5]


def test_a_wonder_on_offer_shows_what_each_seat_would_pay():
    game = table({}, {"leader": "egypt"}, on_offer=OFFER, aged=["oracle"])

    assert {one.wonder: list(one.costs) for one in game.view().on_offer}["oracle"] == [7, 6]


def test_the_event_dial_turns_between_rounds():
    game = table({"row": ["science"]}, {"row": ["science"]}, round=3, turn=1)
    before = game.view().dial_section
    game.card("science").done()

    assert (before, game.step, game.view().dial_section) == (2, "choose_government", 3)
    assert (game.finish().view().round, game.view().dial_section) == (4, 3)


def test_every_preview_comes_true():
    seen = set()
    for seed in range(3):
        game = roundhouse.new_game("civilization", 3, seed=seed, round_limit=14)
        bot, state = roundhouse.bot("standard", seed=seed), game._table.state
        while not game.finished:
            view = game.view(game.next_seat)
            for listed in view.moves:
                named = details(state, view.seat, listed.message).subjects
                assert named or isinstance(listed.message, moves.Done | moves.PickOption)
            move = bot.choose(view)
            outcome = details(state, view.seat, move.message).civilization
            game.play(move)
            first = {type(event): event for event in reversed(game._table.batches[-1].events)}
            if outcome.lands:
                assert outcome.lands == first[events.MapGrew].lands
            if outcome.HasField("capital"):
                assert outcome.capital == first[events.CityPlaced].space
            if outcome.path:
                assert outcome.path[-1] == first[events.FigureMoved].space
            if len(outcome.combats) == 1:
                assert outcome.combats[0] == with_totals(first[events.CombatBegan].combat)
            seen.update(field.name for field, _ in outcome.ListFields())

    assert seen == {"lands", "capital", "path", "combats"}


def test_the_series_has_cards_claimed_and_progress_on_agendas_by_round():
    player = {"row": ["replaceable_parts"], "resources": ["oil"] * 4}
    game = table(player, {"row": ["science"]}, victory_cards=["diplomatic_hoarder"], turn=1)
    game.card("science").finish().card("science").component("marble").finish()

    rounds = by_round(TITLE, enumerate((batch.events for batch in game.game._table.batches), 1))

    assert [
        (one.round, list(one.scores), {measure.id: list(measure.values) for measure in one.measures})
        for one in rounds
    ] == [
        ("1", [0, 0], {"diplomatic": [0, 0], "hoarder": [4, 0]}),
        ("2", [1, 0], {"diplomatic": [0, 0], "hoarder": [5, 0]}),
    ]
