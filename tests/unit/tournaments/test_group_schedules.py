from collections import Counter
from itertools import chain, combinations

import pytest

from roundhouse_kernel.messages import Refusal
from roundhouse_tournaments.pairing import (
    Evenness,
    TableSize,
    evenness,
    group_sizes,
    pair_groups,
    pair_semifinals,
)
from roundhouse_tournaments.pairing.offloading import RESULTS, ResultNeeded
from roundhouse_tournaments.pairing.schedules import catalogue, schedule
from roundhouse_tournaments.pairing.schedules.seating import seated
from roundhouse_tournaments.pairing.schedules.shapes import Shape

FOURS = TableSize(4, 2, 6)


def field(size, prefix="e"):
    return [f"{prefix}{number}" for number in range(size)]


def tables_of(players, seats, games):
    return list(chain(*schedule(players, games, TableSize(seats, 2, 6))))


def meetings(tables, players):
    met = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    return [met[pair] for pair in combinations(players, 2)]


def spread(values):
    return max(values) - min(values)


@pytest.mark.parametrize(
    ("entrants", "wanted", "sizes"),
    [
        (23, 7, [8, 8, 7]),
        (21, 7, [7, 7, 7]),
        (20, 7, [7, 7, 6]),
        (10, 7, [5, 5]),
        (9, 7, [9]),
        (7, 4, [7]),
        (3, 7, [3]),
        (0, 7, []),
    ],
)
def test_groups_are_near_the_wanted_size_and_fill_a_table(entrants, wanted, sizes):
    assert group_sizes(entrants, wanted, FOURS) == sizes


@pytest.mark.parametrize(
    ("players", "seats", "games", "times"),
    [
        (7, 4, 4, 2),
        (7, 3, 3, 1),
        (13, 4, 4, 1),
        (9, 3, 4, 1),
        (16, 4, 5, 1),
        (6, 3, 5, 2),
        (11, 5, 5, 2),
        (8, 4, 7, 3),
        (10, 4, 6, 2),
        (15, 3, 7, 1),
        (16, 6, 6, 2),
        (19, 3, 9, 1),
        (21, 5, 5, 1),
        (24, 2, 23, 1),
    ],
)
def test_where_a_balanced_design_is_known_every_pair_meets_equally_often(players, seats, games, times):
    tables = tables_of(players, seats, games)
    assert set(meetings(tables, range(players))) == {times}
    assert evenness(tables).perfect == (games % seats == 0)


@pytest.mark.parametrize(
    ("players", "seats", "games"), [(5, 3, 3), (6, 3, 2), (6, 4, 4), (7, 4, 2), (7, 5, 3), (8, 4, 2)]
)
def test_no_schedule_is_more_even_by_exhaustive_search(players, seats, games):
    ours = tables_of(players, seats, games)
    sizes = sorted(map(len, ours))

    def completions(tables, left):
        if len(tables) == len(sizes):
            yield tables
            return
        for table in combinations([player for player in left if left[player]], sizes[len(tables)]):
            if len(table) > len(tables[-1]) or table >= tables[-1]:
                yield from completions([*tables, table], left - Counter(table))

    first = tuple(range(sizes[0]))
    every = completions([first], Counter(dict.fromkeys(range(players), games)) - Counter(first))
    least = min(spread(meetings(tables, range(players))) for tables in every)
    assert spread(meetings(ours, range(players))) == least


def check_schedule(players, games, size):
    rounds = schedule(players, games, size)
    tables = list(chain(*rounds))
    assert len(rounds) == games
    assert all(rounds)
    assert Counter(chain(*tables)) == dict.fromkeys(range(players), games)
    assert all(size.fewest <= len(set(table)) == len(table) <= size.most for table in tables)
    if players >= size.wanted and players * games % size.wanted == 0:
        assert {len(table) for table in tables} == {size.wanted}
    seats = min(map(len, tables))
    for player in range(players):
        had = Counter(table.index(player) for table in tables if player in table)
        assert spread([had[seat] for seat in range(seats)]) <= 1
    return spread(meetings(tables, range(players))), Shape(players, games, len(tables))


@pytest.mark.parametrize(
    ("players", "seats", "games"),
    [(3, 4, 2), (4, 4, 4), (5, 4, 1), (5, 2, 3), (7, 4, 3), (8, 4, 4), (11, 5, 7), (12, 6, 30), (23, 4, 5)],
)
def test_everybody_plays_every_game_with_even_meetings_and_seats(players, seats, games):
    assert check_schedule(players, games, TableSize(seats, 2, 6))[0] <= 1


@pytest.mark.long
@pytest.mark.parametrize("players", range(2, 33))
def test_every_shape_gets_a_legal_schedule_that_is_even_or_nearly(players):
    for seats in range(2, 7):
        for games in range(1, 31):
            width, shape = check_schedule(players, games, TableSize(seats, 2, 6))
            assert width <= 2
            if players <= 13 and shape != (9, 5, 8):
                assert (width == 2) == shape.cannot_be_even


def test_every_catalogued_design_has_its_shape():
    assert catalogue.lines()
    for shape in catalogue.lines():
        tables = catalogue.catalogued(shape)
        assert sorted(len(set(table)) for table in tables) == shape.sizes
        assert Counter(chain(*tables)) == dict.fromkeys(range(shape.players), shape.games)


@pytest.mark.parametrize(("players", "seats", "games"), [(9, 3, 4), (16, 4, 5), (8, 4, 7), (10, 2, 9)])
def test_everybody_has_one_game_a_round_where_the_design_allows(players, seats, games):
    for tables in schedule(players, games, TableSize(seats, 2, 6)):
        assert sorted(chain(*tables)) == list(range(players))


def test_the_extra_seats_of_larger_tables_are_shared_out():
    lineups = seated([[0, 1, 2], [0, 1, 3], [0, 2, 3], [1, 2, 3], [0, 1], [2, 3]])
    assert sorted(lineup[2] for lineup in lineups[:4]) == [0, 1, 2, 3]
    assert [sorted(lineup) for lineup in lineups[4:]] == [[0, 1], [2, 3]]


def test_divisions_are_dealt_to_their_own_groups_by_lot():
    fields = [field(23, "a"), field(3, "b")]
    groups = pair_groups(fields, 7, 4, FOURS, seed=1)
    assert [(group.field, len(group.entrants)) for group in groups] == [(0, 8), (0, 8), (0, 7), (1, 3)]
    assert sorted(chain(*(group.entrants for group in groups))) == sorted(chain(*fields))
    for group in groups:
        assert Counter(chain(*chain(*group.rounds))) == dict.fromkeys(group.entrants, 4)
    assert evenness(chain(*groups[2].rounds)) == Evenness(7, 7, 4, 4, 2, 2, 1, True)
    assert groups == pair_groups([each[::-1] for each in fields], 7, 4, FOURS, seed=1)
    assert set(groups[0].entrants) != set(pair_groups(fields, 7, 4, FOURS, seed=2)[0].entrants)


def test_groups_are_offloaded_but_a_refusal_comes_first():
    def nothing_yet(computation):
        raise ResultNeeded(computation)

    token = RESULTS.set(nothing_yet)
    try:
        with pytest.raises(ResultNeeded):
            pair_groups([field(7)], 7, 4, FOURS, 1)
        with pytest.raises(Refusal, match="A field of 5 cannot sit at tables of 3 to 4"):
            pair_groups([field(5)], 7, 1, TableSize(4, 3, 4), 1)
    finally:
        RESULTS.reset(token)


def test_evenness_counts_pairs_who_never_meet_and_repeated_seats():
    assert evenness(["abc", "ad"]) == Evenness(4, 2, 2, 3, 0, 1, 2, False)
    assert evenness(["ab", "ab"]) == Evenness(2, 2, 2, 2, 2, 2, 2, False)
    assert evenness(["ab", "ba"]) == Evenness(2, 2, 2, 2, 2, 2, 1, True)
    assert evenness([]) == Evenness(0, 0, 0, 0, 0, 0, 0, False)


@pytest.mark.parametrize(
    ("ranked", "tables", "fewest", "lineups"),
    [
        ("abcdefghij", 2, 2, ["adeh", "bcfg"]),
        ("abcdefghijklm", 3, 2, ["afgl", "behk", "cdij"]),
        ("abcdefg", 2, 3, ["ade", "bcfg"]),
        ("abcdefgh", 4, 3, ["adeh", "bcfg"]),
        ("abcdefgh", 4, 2, ["adeh", "bcfg"]),
        ("abcdefghi", 4, 2, ["afg", "beh", "cdi"]),
        ("abcde", 2, 3, []),
        ("abcd", 2, 2, []),
    ],
)
def test_semifinals_are_seeded_in_a_snake(ranked, tables, fewest, lineups):
    assert pair_semifinals(ranked, tables, TableSize(4, fewest, 6)) == [tuple(each) for each in lineups]
