"""The short run has no violation, and the checker finds each kind that is planted in a copy of its logs."""

from copy import deepcopy

import pytest

from roundhouse_proto.log.v1.log_pb2 import Entry
from tests.support.chaos.checker import check, creation
from tests.support.chaos.faults import WEIGHTS
from tests.support.chaos.ledger import Ledger
from tests.support.chaos.run import judged
from tests.support.chaos.stores import Logs

pytestmark = pytest.mark.timeout(600)

PLANTS = []


@pytest.fixture(scope="module")
def short(tmp_path_factory):
    """The outcome and violations of a run with one fault of each kind."""
    folder = tmp_path_factory.mktemp("chaos")
    return judged(folder, seed=1, faults=len(WEIGHTS), topology="sentinel", tables=2, brief=True)


def test_one_fault_of_each_kind(short):
    outcome, violations = short
    assert violations == []
    assert set(outcome.faults) == set(WEIGHTS)
    assert outcome.failovers == 2


def test_games_of_both_titles_were_played_on_a_clock_to_their_end_and_archived(short):
    logs = short[0].logs
    archived = [creation(logs.copies[game].entries) for game in logs.marks]
    timed = {each.title for each in archived if each.HasField("clock") and not each.tournament}
    assert timed == {"1882", "civilization"}


class Scene:
    """A copy of part of the run: a tournament, an archived game, and an open game with its last move."""

    def __init__(self, outcome, title):
        ledger, logs, games = outcome.ledger, outcome.logs, outcome.logs.games
        own = [game for game in ledger.games if creation(games[game]).title == title]
        self.game = next(game for game in own if game in logs.live)
        self.archived = next(game for game in own if game in logs.marks)
        self.tournament = next(iter(logs.tournaments))
        tables = (game for game in games if creation(games[game]).tournament == self.tournament)
        kept = {self.game, self.archived, self.tournament, *tables}

        def part(of):
            return {name: deepcopy(value) for name, value in of.items() if name in kept}

        self.logs = Logs(**{name: part(each) for name, each in vars(logs).items()})
        self.ledger = Ledger(
            requests=[deepcopy(request) for request in ledger.requests if request.game in kept],
            games=[self.game, self.archived],
            heard=part(ledger.heard),
            tournaments=part(ledger.tournaments),
            rested=ledger.rested & kept,
        )
        self.entries, self.heard = self.logs.live[self.game], self.ledger.heard[self.game]
        self.request = self.last_request(self.game)
        self.entry = self.entries[self.request.version]
        self.copy = self.logs.copies[self.archived].entries
        self.events, self.table = self.logs.tournaments[self.tournament], f"{self.tournament}-1-1"

    def last_request(self, game):
        return [each for each in self.ledger.requests if each.game == game and each.acknowledged][-1]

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


@caught_as("lost", "in neither")
def a_game_gone(scene):
    del scene.logs.live[scene.game]


@caught_as("lost", "in neither")
def a_tombstone_with_no_copy(scene):
    del scene.logs.copies[scene.archived]


@caught_as("lost", "in neither")
def a_copy_with_no_tombstone(scene):
    del scene.logs.marks[scene.archived]


@caught_as("lost", "was acknowledged")
def a_copy_cut_short(scene):
    del scene.copy[scene.last_request(scene.archived).version :]


@caught_as("archive", "not of a game that is over")
def a_copy_without_its_end(scene):
    scene.copy.pop()


@caught_as("archive", "older than its tombstone")
def an_outdated_copy(scene):
    scene.logs.marks[scene.archived] = scene.logs.copies[scene.archived].edition + 1


@caught_as("archive", "both")
def a_game_in_both_stores(scene):
    scene.logs.live[scene.archived] = scene.copy


@caught_as("archive", "never left")
def a_finished_game_left_in_redis(scene):
    del scene.logs.marks[scene.archived]
    scene.logs.live[scene.archived] = scene.copy


@caught_as("illegal", "other events")
def an_archived_ending_that_the_rules_do_not_give(scene):
    scene.copy[-1].batch.events.pop()


@caught_as("timed out", "time to spare")
def a_time_out(scene):
    scene.entry.platform_events.add(timed_out={"seat": 0})


@caught_as("doubled", "no request accounts for")
def a_move_stored_twice(scene):
    scene.entries.append(scene.entry)


@caught_as("doubled", "no client was told")
def a_game_created_twice(scene):
    scene.logs.live["twin"] = scene.entries[:1]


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
    scene.logs.live["twin"] = scene.logs.games[scene.table]


@caught_as("tournament", "one result")
def a_result_counted_twice(scene):
    scene.events.append(scene.event("result_heard"))


@caught_as("tournament", "is not over")
def a_result_of_an_open_table(scene):
    scene.logs.games[scene.table].pop()


@caught_as("surprise", "internal_error")
def an_answer_that_no_outage_excuses(scene):
    scene.ledger.surprises.append("internal_error")


@pytest.mark.parametrize("title", ["1882", "civilization"])
def test_a_scene_has_no_violation_until_one_is_planted(short, title):
    scene = Scene(short[0], title)
    assert check(scene.ledger, scene.logs) == []


@pytest.mark.parametrize(("plant", "kind", "words"), PLANTS)
def test_a_planted_violation_is_named(short, plant, kind, words):
    outcome, _ = short
    for title in ("1882", "civilization") if kind in ("illegal", "misheard") else ("1882",):
        scene = Scene(outcome, title)
        plant(scene)
        found = check(scene.ledger, scene.logs)
        assert any(each.kind == kind and words in each.detail for each in found), (title, found)
