from fractions import Fraction

import pytest

from roundhouse_tournaments.scoring import (
    Award,
    ByPlace,
    ByShare,
    ByShareOfWinner,
    Finish,
    TieBreak,
    standings,
)


def table(**scores):
    return [Finish(e, 1 + sum(other > own for other in scores.values()), own) for e, own in scores.items()]


def ranks(entrants, results, *tie_breaks, final=()):
    return [
        (s.entrant, s.rank, *s.tie_breaks) for s in standings(entrants, results, ByPlace(), tie_breaks, final)
    ]


def test_places_earn_the_scale_and_ties_share():
    assert ByPlace().award(table(a=1, b=9, c=5, d=3)) == [1, 5, 3, 2]
    assert ByPlace().award(table(a=9, b=9, c=5, d=3)) == [4, 4, 2, 1]


def test_the_scale_stretches_to_tables_of_three_and_five():
    assert ByPlace().award(table(a=3, b=2, c=1)) == [4.5, 2.5, 1.25]
    assert ByPlace().award(table(a=5, b=4, c=3, d=2, e=1)) == [5, 3.5, 2.5, 1.75, 1]


@pytest.mark.parametrize("size", range(2, 7))
@pytest.mark.parametrize(("points", "mean"), [(ByPlace(), Fraction(11, 4)), (ByShare(), 25)])
def test_the_average_seat_is_worth_the_same_at_any_table(size, points, mean):
    awarded = points.award([Finish(str(place), place, 100 - place) for place in range(1, size + 1)])
    assert sum(awarded) / size == mean
    assert awarded == sorted(set(awarded), reverse=True)


def test_a_share_is_a_percentage_of_the_table_and_debts_count_as_nothing():
    assert ByShare().award(table(a=500, b=300, c=200, d=-50)) == [50, 30, 20, 0]
    assert ByShare().award(table(a=0, b=0, c=0, d=0)) == [25] * 4


@pytest.mark.parametrize("points", [ByPlace(), ByShare()])
def test_a_forfeit_earns_nothing_and_leaves_the_others_their_points(points):
    played = table(a=4, b=3, c=2, d=1)
    assert points.award([*played[:3], Finish("d", 4, 1, forfeited=True)]) == [*points.award(played)[:3], 0]


def test_those_whom_nothing_tells_apart_share_a_rank():
    assert ranks("abcde", [table(a=9, b=5, c=5, d=1)]) == [("a", 1), ("b", 2), ("c", 2), ("d", 4), ("e", 5)]


LEVEL_ON_SIX = [table(a=100, b=90, w=2, x=1), table(y=100, b=90, z=20, a=10)]


def test_tie_breaks_apply_in_the_organisers_order_and_each_is_shown():
    wins, share = TieBreak.WINS, TieBreak.SHARE_OF_WINNER
    assert ranks("ab", LEVEL_ON_SIX, wins, share) == [("a", 1, 1, 55), ("b", 2, 0, 90)]
    assert ranks("ab", LEVEL_ON_SIX, share, wins) == [("b", 1, 90, 0), ("a", 2, 55, 1)]


def test_a_shared_win_counts_as_its_share():
    assert ranks("a", [table(a=9, b=9, c=1)], TieBreak.WINS) == [("a", 1, 0.5)]


def test_stronger_opponents_break_a_tie_even_after_they_leave():
    results = [table(a=4, p=3, q=2, r=1), table(b=4, s=3, t=2, u=1), table(s=4, x=3, y=2, z=1)]
    assert ranks("ab", results, TieBreak.OPPONENTS_POINTS) == [("b", 1, Fraction(11, 3)), ("a", 2, 2)]


def test_head_to_head_counts_only_games_between_those_still_level():
    results = [table(w=4, b=3, a=2, x=1), table(y=4, a=3, z=2, v=1), table(p=4, q=3, b=2, r=1)]
    assert ranks("abx", results, TieBreak.HEAD_TO_HEAD) == [("b", 1, 1), ("a", 2, -1), ("x", 3, 0)]


def test_the_final_decides_the_top_places_and_the_heats_settle_a_tie_in_it():
    heats = [table(a=4, b=3, c=2, d=1)]
    assert ranks("abcd", heats, final=table(b=1, a=1, c=2)) == [("c", 1), ("a", 2), ("b", 3), ("d", 4)]


def test_a_share_of_the_winner_is_a_percentage_of_the_winning_score():
    assert ByShareOfWinner().award(table(a=300, b=600, c=200, d=-5)) == [50, 100, Fraction(100, 3), 0]
    left_early = [Finish("a", 1, 100), Finish("b", 2, 150), Finish("c", 3, 900, forfeited=True)]
    assert ByShareOfWinner().award(left_early) == [100, 100, 0]


def test_only_the_best_results_count_and_of_equal_ones_the_earlier():
    results = [table(a=50, x=100), table(a=100, x=10), table(b=1, x=1), table(a=50, x=100)]
    [line] = standings("a", results, ByShareOfWinner(), [TieBreak.SHARE_OF_WINNER], best=2)
    assert (line.points, line.games, line.tie_breaks) == (150, 3, (75,))
    assert line.awards == (Award(0, 50, True), Award(1, 100, True), Award(3, 50, False))


def test_a_penalty_costs_rank_but_hurts_no_opponent():
    lines = standings(
        "ab",
        [table(a=100, b=90)],
        ByShareOfWinner(),
        [TieBreak.OPPONENTS_POINTS],
        penalties={"a": Fraction(15)},
    )
    assert [(s.entrant, s.points, s.penalty, *s.tie_breaks) for s in lines] == [
        ("b", 90, 0, 100),
        ("a", 85, 15, 90),
    ]


def test_semifinalists_rank_behind_finalists_by_their_place_and_then_by_the_heats():
    heats = [table(g=9, a=8, b=7, c=6, d=5, e=4, f=3)]
    semifinals = [table(f=3, d=2, a=1), table(e=3, c=2, b=1)]
    lines = standings("abcdefg", heats, ByShare(), final=table(f=2, e=1), semifinals=semifinals)
    assert [(s.entrant, s.rank, s.semifinal_place) for s in lines] == [
        ("f", 1, 1),
        ("e", 2, 1),
        ("c", 3, 2),
        ("d", 4, 2),
        ("a", 5, 3),
        ("b", 6, 3),
        ("g", 7, None),
    ]


def test_each_pool_is_ranked_by_itself_and_entrants_in_none_come_last():
    pools = {"a": 2, "b": 2, "c": 1, "d": 1}
    lines = standings("zabcd", [table(a=1, b=2), table(c=5, d=5)], ByPlace(), pools=pools)
    assert [(s.entrant, s.rank) for s in lines] == [("c", 1), ("d", 1), ("b", 1), ("a", 2), ("z", 1)]
