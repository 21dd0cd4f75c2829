"""Ranks entrants by points and tie-breaks."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from roundhouse_tournaments.scoring.points import Finishes, Points
from roundhouse_tournaments.scoring.tie_breaks import Scorecard, TieBreak


@dataclass(frozen=True)
class RankedEntrant:
    entrant: str
    rank: int
    """From 1. Entrants whom nothing tells apart share a rank, and the next ranks are skipped."""
    points: Fraction
    games: int
    tie_breaks: tuple[Fraction, ...]
    """In the order that was asked for."""
    final_place: int | None = None


def standings(
    entrants: Iterable[str],
    results: Iterable[Finishes],
    points: Points,
    tie_breaks: Sequence[TieBreak] = (),
    final: Finishes = (),
    disqualified: Collection[str] = (),
) -> list[RankedEntrant]:
    """Rank the entrants, best first. Anyone else in a result counts only as an opponent.

    The final is not among `results` and earns no points. Its players take the top ranks in its order. The
    `disqualified` rank behind all others.
    """
    cards = _cards(results, points)
    scores = {entrant: [cards[entrant].points] for entrant in entrants}
    for tie_break in tie_breaks:
        for level in _levels(scores):
            rivals = set(level)
            for entrant in level:
                scores[entrant].append(cards[entrant].measure(tie_break, cards, rivals))
    places = {finish.entrant: finish.place for finish in final}
    merit = {
        e: [
            Fraction(e not in disqualified),
            Fraction(1, places[e]) if e in places else Fraction(),
            *scores[e],
        ]
        for e in scores
    }
    table: list[RankedEntrant] = []
    for level in _levels(merit):
        rank = len(table) + 1
        table += [
            RankedEntrant(e, rank, cards[e].points, len(cards[e].games), tuple(scores[e][1:]), places.get(e))
            for e in level
        ]
    return table


def _cards(results: Iterable[Finishes], points: Points) -> defaultdict[str, Scorecard]:
    cards: defaultdict[str, Scorecard] = defaultdict(Scorecard)
    for result in results:
        for finish, earned in zip(result, points.award(result), strict=True):
            cards[finish.entrant].points += earned
            cards[finish.entrant].games.append((finish, result))
    return cards


def _levels(scores: Mapping[str, list[Fraction]]) -> list[list[str]]:
    """Return groups of entrants with equal scores, best first."""
    best_first = sorted(scores, key=scores.__getitem__, reverse=True)
    return [list(level) for _, level in groupby(best_first, key=scores.__getitem__)]
