"""The rating formula, against published figures."""

import random

from openskill.models import BradleyTerryFull

from roundhouse_tournaments.rules.ratings.formula import NEW_RATING, updated


def test_the_formula_gives_to_the_last_bit_what_openskill_6_2_published():
    chance, model = random.Random(7), BradleyTerryFull()
    ours, theirs = dict.fromkeys(range(12), NEW_RATING), {player: model.rating() for player in range(12)}

    for _ in range(1000):
        players = chance.sample(range(12), chance.randint(2, 6))
        scores = [chance.randrange(5) for _ in players]
        places = [sorted(scores).index(score) + 1 for score in scores]
        ours.update(zip(players, updated([ours[each] for each in players], places), strict=True))
        teams = model.rate([[theirs[each]] for each in players], ranks=places)
        theirs.update(zip(players, (team[0] for team in teams), strict=True))

    assert [(each.mu, each.sigma, each.ordinal) for each in ours.values()] == [
        (each.mu, each.sigma, each.ordinal()) for each in theirs.values()
    ]
