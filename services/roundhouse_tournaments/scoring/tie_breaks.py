"""The measures that order entrants who are level on points. In each, more is better."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction

from roundhouse_tournaments.scoring.points import Finish, Finishes, share_of_winner, winners


class TieBreak(StrEnum):
    WINS = "wins"
    OPPONENTS_POINTS = "opponents_points"
    SHARE_OF_WINNER = "share_of_winner"
    HEAD_TO_HEAD = "head_to_head"


@dataclass
class Scorecard:
    """One entrant's points before any penalty, and the games that count towards them."""

    points: Fraction = Fraction()
    games: list[tuple[Finish, Finishes]] = field(default_factory=list)

    def measure(
        self, tie_break: TieBreak, cards: Mapping[str, "Scorecard"], level: Collection[str]
    ) -> Fraction:
        """`level` holds the entrants who are still tied with this one."""
        match tie_break:
            case TieBreak.WINS:
                return sum((_win(own, result) for own, result in self.games), Fraction())
            case TieBreak.OPPONENTS_POINTS:
                return _mean([cards[other.entrant].points for _, other in self._meetings()])
            case TieBreak.SHARE_OF_WINNER:
                return _mean([share_of_winner(own, result) for own, result in self.games])
            case TieBreak.HEAD_TO_HEAD:
                duels = [
                    (own.place, other.place) for own, other in self._meetings() if other.entrant in level
                ]
                return Fraction(sum((own < other) - (own > other) for own, other in duels))

    def _meetings(self) -> Iterator[tuple[Finish, Finish]]:
        return ((own, other) for own, result in self.games for other in result if other is not own)


def _win(own: Finish, result: Finishes) -> Fraction:
    """A shared win counts as its share."""
    first = winners(result)
    return Fraction(1, len(first)) if own in first else Fraction()


def _mean(values: list[Fraction]) -> Fraction:
    return sum(values, Fraction()) / len(values) if values else Fraction()
