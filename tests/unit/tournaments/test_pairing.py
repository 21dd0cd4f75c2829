import random
from collections import Counter
from itertools import chain, combinations

import pytest

from roundhouse_kernel.messages import Refusal
from roundhouse_tournaments.pairing import TableSize, pair_final, pair_league, pair_round

FOURS = TableSize(wanted=4, fewest=2, most=6)


def field_of(count):
    return [f"e{number}" for number in range(count)]


def swiss(count, rounds, finish, size=FOURS):
    """`finish` puts a table in the order in which it ends."""
    points, schedule = dict.fromkeys(field_of(count), 0), []
    for number in range(rounds):
        schedule.append(pair_round(points, chain(*schedule), size, seed=f"{count}/{number}"))
        for table in schedule[-1]:
            for entrant, earned in zip(finish(table), (5, 3, 2, 1, 0, 0), strict=False):
                points[entrant] += earned
    return schedule


def by_lot(seed):
    chance = random.Random(seed)
    return lambda table: chance.sample(table, len(table))


def rematches(schedule):
    meetings = Counter(pair for table in chain(*schedule) for pair in combinations(sorted(table), 2))
    return sum(meetings.values()) - len(meetings)


@pytest.mark.parametrize(
    ("field", "sizes"),
    [
        (2, [2]),
        (5, [5]),
        (6, [3, 3]),
        (7, [4, 3]),
        (9, [4, 5]),
        (10, [5, 5]),
        (11, [4, 4, 3]),
        (14, [4, 5, 5]),
    ],
)
def test_remainders_go_to_the_nearest_sizes(field, sizes):
    assert FOURS.split(field) == sizes


def test_remainders_go_to_smaller_tables_when_the_title_has_no_larger():
    assert TableSize(4, 2, 4).split(9) == [3, 3, 3]


@pytest.mark.parametrize("most", [4, 5, 6])
def test_every_field_divides_into_legal_tables_of_nearly_one_size(most):
    for wanted in range(2, most + 1):
        for field in range(2, 201):
            sizes = TableSize(wanted, 2, most).split(field)
            assert sum(sizes) == field
            assert 2 <= min(sizes) <= max(sizes) <= min(most, min(sizes) + 1)
            assert sum(size != wanted for size in sizes) < wanted


@pytest.mark.parametrize("field", [0, 1])
def test_a_field_too_small_for_a_table_is_refused(field):
    with pytest.raises(Refusal, match="cannot sit"):
        pair_round(dict.fromkeys(field_of(field), 0), [], FOURS, seed=1)


@pytest.mark.parametrize("field", range(2, 201))
def test_every_field_is_seated_whole_and_from_twenty_up_without_a_rematch(field):
    schedule = swiss(field, 3, by_lot(field))
    for tables in schedule:
        assert sorted(chain(*tables)) == sorted(field_of(field))
        assert sorted(map(len, tables)) == sorted(FOURS.split(field))
    if field >= 20:
        assert rematches(schedule) == 0


@pytest.mark.parametrize("finish", [list, sorted, lambda table: [], *map(by_lot, range(30))])
def test_among_64_no_two_meet_twice_in_three_rounds_whatever_the_results(finish):
    assert rematches(swiss(64, 3, finish)) == 0


def test_a_field_too_small_to_avoid_rematches_has_the_fewest_possible():
    assert rematches(swiss(8, 2, by_lot(1))) == 4


def test_winners_meet_winners():
    first, second = swiss(64, 2, list)
    place = {entrant: seat for table in first for seat, entrant in enumerate(table)}
    assert [{place[entrant] for entrant in table} for table in second] == [{n // 4} for n in range(16)]


def test_avoiding_a_rematch_comes_before_grouping_by_score():
    tables = pair_round({"a": 9, "b": 8, "c": 5, "d": 4, "e": 1, "f": 0}, [("a", "b")], TableSize(2, 2, 4), 1)
    assert [set(table) for table in tables] == [{"a", "c"}, {"b", "d"}, {"e", "f"}]


def test_four_who_play_four_rounds_each_have_every_seat():
    tables = list(chain(*swiss(4, 4, list)))
    assert all(len(set(seat)) == 4 for seat in zip(*tables, strict=True))


def test_in_a_large_field_few_have_one_seat_twice():
    tables = chain(*swiss(200, 2, by_lot(2)))
    seats = Counter(seat for table in tables for seat in enumerate(table))
    assert sum(times > 1 for times in seats.values()) <= 5


def test_the_seed_decides_the_draw_and_the_order_of_entry_does_not():
    points = dict.fromkeys(field_of(30), 0)
    drawn = pair_round(points, [], FOURS, seed=1)
    assert drawn == pair_round(dict(reversed(points.items())), [], FOURS, seed=1)
    assert drawn != pair_round(points, [], FOURS, seed=2)


def test_people_who_have_left_are_not_seated_again():
    [table] = pair_round({"a": 1, "b": 2, "late": 0}, [("a", "b", "gone")], FOURS, seed=1)
    assert set(table) == {"a", "b", "late"}


@pytest.mark.parametrize(("field", "rounds"), [(16, 3), (24, 4), (41, 5)])
def test_a_league_is_paired_at_once_without_rematches(field, rounds):
    schedule = pair_league(field_of(field), rounds, FOURS, seed=3)
    assert Counter(chain(*chain(*schedule))) == dict.fromkeys(field_of(field), rounds)
    assert rematches(schedule) == 0


def test_the_best_sit_at_the_final_in_order_of_rank():
    assert pair_final(field_of(9), FOURS) == ("e0", "e1", "e2", "e3")
    assert pair_final(field_of(3), FOURS) == ("e0", "e1", "e2")
