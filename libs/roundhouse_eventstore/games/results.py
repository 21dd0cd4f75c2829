"""Works out how a game ended: who scores, in which place, and who is rated.

The append that ends a game stores `judge`'s verdict, so a later change of these rules alters no result.
"""

from collections.abc import Sequence

from roundhouse_eventstore.games.record import GameRecord
from roundhouse_eventstore.games.seats import SeatHistory, is_vote
from roundhouse_kernel import rules
from roundhouse_kernel.outcomes import FORFEITS, kind_after, standings_in
from roundhouse_proto.game.v1.game_pb2 import Standing
from roundhouse_proto.log.v1 import log_pb2
from roundhouse_proto.log.v1.log_pb2 import Entry, Verdict
from roundhouse_proto.result.v1 import result_pb2 as pb

Standings = Sequence[Standing | rules.Standing]


def judge(before: GameRecord, last: Entry, after: GameRecord) -> Verdict:
    """The verdict on a game that the entry `last` has ended."""
    kinds = [
        pb.OUTCOME_KIND_ABSENT if _is_absent(before, last, after, seat) else kind_after(history.change)
        for seat, history in enumerate(after.seat_histories)
    ]
    ending = _ending(last, after, kinds)
    rated = [seat for seat, history in enumerate(after.seat_histories) if _is_rated(history, ending)]
    players = {after.seat_histories[seat].player for seat in rated}
    counts = after.created.rated and len(players) == len(rated) > 1
    return Verdict(ending=ending, outcomes=kinds, rated_seats=rated if counts else ())


def verdict_on(record: GameRecord) -> Verdict:
    return record.verdict or _format_1_verdict(record)


def result_of(record: GameRecord, standings: Standings) -> pb.Result:
    """A finished game's result, from its title's standings."""
    if record.result is not None:
        return record.result
    verdict = verdict_on(record)
    ranked: Standings = record.adjudicated.standings if record.adjudicated else standings
    result = pb.Result(ending=verdict.ending, rated=bool(verdict.rated_seats))
    for each in _placed(ranked, verdict.outcomes, record.seat_histories):
        result.seats.add(
            seat=each.seat,
            place=len(ranked) if verdict.ending == pb.GAME_ENDING_ABANDONED else each.place,
            score=each.score,
            kind=verdict.outcomes[each.seat],
            forfeited=verdict.outcomes[each.seat] in FORFEITS,
            rated=each.seat in verdict.rated_seats,
        )
    return result


def standings_of(record: GameRecord, standings: Standings) -> list[Standing]:
    """The places and scores of the result or, in a game that goes on, as things stand."""
    if record.finished:
        return standings_in(result_of(record, standings))
    kinds = [kind_after(history.change) for history in record.seat_histories]
    return _placed(standings, kinds, record.seat_histories)


def _is_absent(before: GameRecord, last: Entry, after: GameRecord, seat: int) -> bool:
    """Outside a tournament every player has accepted the game, so nobody is absent."""
    history = after.seat_histories[seat]
    if not after.created.tournament or history.moved or history.is_bot:
        return False
    if history.change == log_pb2.SEAT_CHANGE_RESIGNED:
        return False
    # Being present is enough only where the game was cut short before the player could move.
    if after.adjudicated is None or history.is_out or not history.has_come:
        return True
    now = last.time.ToMilliseconds() / 1000
    stalled = seat in before.to_act and now - before.awaited_since > before.awaited_since - before.created_at
    return stalled and after.contested


def _ending(
    last: Entry, record: GameRecord, kinds: Sequence["pb.OutcomeKind.ValueType"]
) -> "pb.GameEnding.ValueType":
    gone = [history for history, kind in zip(record.seat_histories, kinds, strict=True) if kind in FORFEITS]
    if len(gone) == len(kinds):
        return pb.GAME_ENDING_ABANDONED
    if record.adjudicated is None:
        return pb.GAME_ENDING_AGREED if is_vote(last) else pb.GAME_ENDING_PLAYED_OUT
    if record.contested and len(kinds) - len(gone) > 1:
        return pb.GAME_ENDING_ADJUDICATED
    return pb.GAME_ENDING_CONCEDED if any(history.has_played for history in gone) else pb.GAME_ENDING_WALKOVER


def _is_rated(history: SeatHistory, ending: "pb.GameEnding.ValueType") -> bool:
    if not history.player or history.substituted or ending == pb.GAME_ENDING_ABANDONED:
        return False
    played_it_all = history.moved and not (history.timed_out or history.given_up)
    return history.has_played or (ending == pb.GAME_ENDING_PLAYED_OUT and played_it_all)


def _placed(
    standings: Standings, kinds: Sequence["pb.OutcomeKind.ValueType"], seat_histories: Sequence[SeatHistory]
) -> list[Standing]:
    """Forfeited seats come behind the rest. The first to go is last, and the absent tie behind them all."""

    def rank(standing: Standing | rules.Standing) -> tuple[bool, int]:
        kind, given_up_at = kinds[standing.seat], seat_histories[standing.seat].given_up_at or 0
        if kind not in FORFEITS:
            return False, standing.place
        return True, 0 if kind == pb.OUTCOME_KIND_ABSENT else -given_up_at

    ranks = sorted(map(rank, standings))
    return [
        Standing(seat=each.seat, place=ranks.index(rank(each)) + 1, score=each.score) for each in standings
    ]


def _format_1_verdict(record: GameRecord) -> Verdict:
    """Format 1 stored no verdict. It counted only no-shows as absent, and rated any two players."""
    seat_histories = record.seat_histories
    rated = [
        seat for seat, history in enumerate(seat_histories) if history.player and not history.substituted
    ]
    deserted = bool(record.created.tournament) and all(history.given_up for history in seat_histories)
    return Verdict(
        ending=pb.GAME_ENDING_PLAYED_OUT if record.adjudicated is None else pb.GAME_ENDING_ADJUDICATED,
        outcomes=[kind_after(history.change) for history in seat_histories],
        rated_seats=rated if record.created.rated and len(rated) > 1 and not deserted else (),
    )
