"""What bans, deletions and guests' sign-ins do to a tournament, in one process."""

from roundhouse_proto.lobby.v1.director_pb2 import ChangeSeatRequest, MergePlayerRequest, ResumeRequest
from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb
from roundhouse_tournaments.rules import accounts, views
from roundhouse_tournaments.rules.accounts import AccountStatuses
from roundhouse_tournaments.rules.ranking import standings
from tests.support.tournaments.rules import announced, apply, command, play, settle, started


def record_changes(tournament, player, barred=False, account=None):
    news = AccountStatuses([player], [player] * barred, {player: account} if account else {})
    apply(tournament, accounts.record_changes(tournament, news))
    assert accounts.record_changes(tournament, news) == []


def outbox(tournament):
    return [type(each.request) for queue in tournament.outbox.values() for each in queue]


def test_a_banned_leader_is_withdrawn_from_every_table_and_ranks_last_until_the_ban_is_lifted():
    tournament = started(4, format=pb.FORMAT_LEAGUE)
    play(tournament, tournament.tables["t-1-1"])
    leader = tournament.entrants[standings(tournament)[0].entrant]

    record_changes(tournament, leader.player, barred=True)
    assert outbox(tournament) == [ChangeSeatRequest] * 2
    assert (standings(tournament)[-1].entrant, leader.withdrawn) == (leader.id, True)

    record_changes(tournament, leader.player)
    assert (standings(tournament)[0].entrant, leader.withdrawn) == (leader.id, True)


def test_a_ban_does_not_alter_standings_that_are_final():
    tournament = started(4, rounds=1)
    play(tournament, tournament.tables["t-1-1"])
    settle(tournament)
    [winner] = views.summary(tournament, "").winners

    record_changes(tournament, tournament.entrants[winner].player, barred=True)

    assert views.summary(tournament, "").winners == [winner]


def test_without_its_organiser_a_paused_tournament_plays_on_and_one_not_started_is_called_off():
    running, waiting = started(4), announced()
    command(running, pause={})
    settle(running)

    for tournament in running, waiting:
        record_changes(tournament, "organiser", barred=True)

    assert (running.stage, outbox(running)) == (pb.STAGE_RUNNING, [ResumeRequest])
    settle(waiting)
    assert (waiting.stage, waiting.cut_short) == (pb.STAGE_FINISHED, True)


def test_an_account_takes_over_a_guests_entry_and_event():
    tournament = started(4)

    record_changes(tournament, "p1", account="anna")
    record_changes(tournament, "organiser", account="olive")

    summary = views.summary(tournament, "anna")
    assert (summary.organiser, summary.own_entrant.id, len(summary.own_tables)) == ("olive", "e1", 1)
    assert outbox(tournament) == [MergePlayerRequest] * 2


def test_signing_in_gives_nobody_two_places():
    tournament = started(4)

    record_changes(tournament, "p1", account="p2")

    assert (tournament.entrant_of["p2"], tournament.present()) == ("e2", ["e2", "e3", "e4"])
    assert outbox(tournament) == [ChangeSeatRequest]


def test_signing_in_lets_no_entrant_see_the_tables_that_share_their_set_up():
    tournament = started(8, same_set_up=True)

    record_changes(tournament, "organiser", account="p1")

    assert tournament.entrants["e1"].withdrawn
