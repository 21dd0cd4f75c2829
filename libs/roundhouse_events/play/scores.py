"""Each seat's score, round by round."""

from collections.abc import Iterable, Iterator, Sequence

from google.protobuf.message import Message

from roundhouse_events.play.rules import S, Title
from roundhouse_proto.game.v1.game_pb2 import Measure, RoundScores


def by_round(title: Title[S], versions: Iterable[tuple[int, Sequence[Message]]]) -> Iterator[RoundScores]:
    """A round is scored at the event that starts the next, before anything happens in that one."""
    state, current, latest = title.fold.empty(), "", 0

    def scored() -> RoundScores:
        scores = [standing.score for standing in title.standings(state)]
        measures = [Measure(id=id, values=values) for id, values in title.measures(state).items()]
        return RoundScores(round=current, version=latest, scores=scores, measures=measures)

    for version, events in versions:
        for event in events:
            title.fold.evolve(state, event)
            latest, name = version, title.round(state)
            if current and name != current:
                yield scored()
            current = name
    if current:
        yield scored()
