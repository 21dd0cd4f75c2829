"""A log that names no title is of 1882, and lacks the facts that the fold once worked out for itself."""

from copy import deepcopy

import pytest

from roundhouse_kernel.messages import Refusal
from roundhouse_operations.rules.exports.reading import read
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_rail.fold import empty, evolve, upcast
from tests.support.rail.old_export import OLD
from tests.support.rail.tables import Table

ADDED = {
    events.TableSet: ["title"],
    events.TrainBought: ["closes"],
    events.PhaseBegan: ["closes", "discards"],
    events.TileLaid: ["private"],
}


def as_first_stored(event):
    old = deepcopy(event)
    for field in ADDED.get(type(event), ()):
        old.ClearField(field)
    return old


def folded(log):
    state = empty()
    for event in log:
        evolve(state, event)
    return state


@pytest.fixture(scope="module")
def log():
    export = read(OLD, ["1882"])
    table = Table(len(export.players), export.options)
    export.play(table.game)
    return [event for batch in table.game.batches for event in batch.events]


def test_an_old_log_reads_as_it_would_be_written_today(log):
    old = [as_first_stored(event) for event in log]
    assert {type(new) for new, stored in zip(log, old, strict=True) if new != stored} >= {
        events.TableSet,
        events.TrainBought,
        events.TileLaid,
    }

    assert list(upcast(old)) == log
    assert old == [as_first_stored(event) for event in log]


def test_an_old_log_folds_to_the_same_game_after_every_event(log):
    view = Table(2, read(OLD, ["1882"]).options).loaded.title.view
    old, new = empty(), empty()
    for event in log:
        evolve(old, as_first_stored(event))
        evolve(new, event)
        assert (old.closures, old.discards, old.used) == (new.closures, new.discards, new.used)

    assert view(old, ()) == view(new, ())


def test_an_old_extra_tile_is_that_of_nwr_and_old_discards_are_worked_out():
    table = events.TableSet(players=3, bonus_share="GT", rebellion_train="6")
    trains = [events.TrainBought(corporation="GT", train=train) for train in "3334"]
    tile = events.TileLaid(corporation="GT", hex="D4", tile="57", extra=True)

    *_, laid, began = upcast(
        [table, events.TurnBegan(corporation="GT"), *trains, tile, events.PhaseBegan(phase="4")]
    )

    assert (laid.private, began.discards) == ("NWR", ["GT"])


def test_an_old_phase_closes_its_privates():
    sold = [events.PrivateAuctioned(private=private) for private in ("HB", "SC")]
    phases = [events.PhaseBegan(phase=phase) for phase in "45"]

    *_, fourth, fifth = upcast([events.TableSet(players=3), *sold, *phases])

    assert (fourth.closes, fifth.closes) == ([], ["HB"])


def test_a_log_that_names_its_title_is_left_alone():
    log = [events.TableSet(title="1882", players=3), events.TileLaid(hex="D4", tile="57", extra=True)]

    assert list(upcast(log)) == log
    assert folded([events.TableSet(title="1889", players=2)]).spec.id == "1889"


def test_a_log_of_a_title_that_is_not_installed_names_it():
    with pytest.raises(Refusal, match="1846"):
        folded([events.TableSet(title="1846", players=3)])
