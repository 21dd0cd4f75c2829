"""The short run has no violation, and the checker finds each kind that is planted in a copy of its logs."""

from copy import deepcopy

import pytest

from roundhouse_proto.log.v1.log_pb2 import Entry
from tests.chaos.checker import check
from tests.chaos.faults import WEIGHTS
from tests.chaos.run import judged

pytestmark = pytest.mark.timeout(600)

PLANTS = []


@pytest.fixture(scope="module")
def short(tmp_path_factory):
    """The outcome and violations of a run with one fault of each kind."""
    folder = tmp_path_factory.mktemp("chaos")
    return judged(folder, seed=1, faults=len(WEIGHTS), topology="sentinel", tables=2)


def test_one_fault_of_each_kind(short):
    outcome, violations = short
    assert violations == []
    assert set(outcome.faults) == set(WEIGHTS)
    assert outcome.failovers == 2


class Scene:
    """A copy of the run, and in it the last acknowledged move of a game that is still going."""

    def __init__(self, outcome, title):
        self.ledger, self.logs = deepcopy((outcome.ledger, outcome.logs))
        self.game, self.entries = next(
            (game, entries)
            for game in self.ledger.games
            if (entries := self.logs.games[game])[-1].batch.turn.seats
            and entries[0].platform_events[0].game_created.title == title
        )
        self.request = [r for r in self.ledger.requests if r.game == self.game and r.acknowledged][-1]
        self.entry = self.entries[self.request.version]
        self.heard = self.ledger.heard[self.game]
        self.tournament, self.events = next(iter(self.logs.tournaments.items()))
        self.table = f"{self.tournament}-1-1"

    def event(self, kind):
        return next(event for event in self.events if event.HasField(kind))


def caught_as(kind, words):
    return lambda plant: PLANTS.append(pytest.param(plant, kind, words, id=plant.__name__))


@caught_as("lost", "was acknowledged")
def a_log_cut_short(scene):
    del scene.entries[scene.request.version :]


@caught_as("lost", "was acknowledged")
def another_players_move_in_its_place(scene):
    scene.entry.player = "somebody else"


@caught_as("lost", "not in Redis")
def a_game_gone(scene):
    del scene.logs.games[scene.game]


@caught_as("doubled", "no request accounts for")
def a_move_stored_twice(scene):
    scene.entries.append(scene.entry)


@caught_as("doubled", "no client was told")
def a_game_created_twice(scene):
    scene.logs.games["twin"] = scene.entries[:1]


@caught_as("misinformed", "answered 409")
def a_stored_move_refused(scene):
    scene.request.answers = [(409, None)]


@caught_as("misinformed", "answered 200")
def a_wrong_version_in_the_answer(scene):
    scene.request.answers.append((200, scene.request.version))


@caught_as("misheard", "the listener was sent [")
def an_update_skipped(scene):
    del scene.heard[1]


@caught_as("misheard", "the listener was sent [")
def an_update_repeated(scene):
    scene.heard.append(scene.heard[-1])


@caught_as("misheard", "is not what")
def an_update_from_another_history(scene):
    next(update for update in scene.heard if update.HasField("move")).ClearField("move")


@caught_as("illegal", "out of turn")
def a_move_out_of_turn(scene):
    scene.entry.batch.move.seat = 1


@caught_as("illegal", "other events")
def an_event_that_the_rules_do_not_give(scene):
    scene.entry.batch.events.append(scene.entries[1].batch.events[0])


@caught_as("illegal", "another turn")
def a_wrong_turn(scene):
    scene.entries[-1].batch.turn.step = "elsewhere"


@caught_as("stuck", "it waits for")
def a_game_left_settling(scene):
    scene.entries[-1].batch.turn.ClearField("seats")


@caught_as("stuck", "a bot")
def a_bot_that_never_moves(scene):
    scene.entries[-1].batch.turn.seats[:] = [1]


@caught_as("stuck", "took no move")
def a_game_that_takes_no_move(scene):
    scene.ledger.rested.remove(scene.game)


@caught_as("stuck", "never had an answer")
def a_move_never_answered(scene):
    scene.request.answers.clear()


@caught_as("parked", "parked")
def a_parked_game(scene):
    scene.entries.append(Entry(platform_events=[{"game_parked": {"service": "market"}}]))


@caught_as("tournament", "ended 0 times")
def a_tournament_that_never_ends(scene):
    scene.events.remove(scene.event("finished"))


@caught_as("tournament", "3 rounds")
def a_round_paired_twice(scene):
    scene.events.append(scene.event("round_paired"))


@caught_as("tournament", "every entrant once")
def an_entrant_left_out(scene):
    scene.event("round_paired").round_paired.tables[0].entrants.pop()


@caught_as("tournament", "not the tables")
def a_table_created_twice(scene):
    scene.logs.games["twin"] = scene.logs.games[scene.table]


@caught_as("tournament", "one result")
def a_result_counted_twice(scene):
    scene.events.append(scene.event("result_heard"))


@caught_as("tournament", "is not over")
def a_result_of_an_open_table(scene):
    scene.logs.games[scene.table].pop()


@caught_as("surprise", "internal_error")
def an_answer_that_no_outage_excuses(scene):
    scene.ledger.surprises.append("internal_error")


@pytest.mark.parametrize(("plant", "kind", "words"), PLANTS)
def test_a_planted_violation_is_named(short, plant, kind, words):
    outcome, before = short
    for title in ("1882", "civilization") if kind in ("illegal", "misheard") else ("1882",):
        scene = Scene(outcome, title)
        plant(scene)
        found = set(check(scene.ledger, scene.logs)) - set(before)
        assert any(each.kind == kind and words in each.detail for each in found), (title, found)
