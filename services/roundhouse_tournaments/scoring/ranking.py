"""Ranks entrants by points and tie-breaks."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from math import inf
from typing import NamedTuple

from roundhouse_tournaments.scoring.points import Finish, Finishes, Points
from roundhouse_tournaments.scoring.tie_breaks import Scorecard, TieBreak

NO_PENALTY = Fraction()


class Award(NamedTuple):
    """What one result is worth to an entrant."""

    result: int
    """Its index among the results."""
    points: Fraction
    counts: bool
    """It is among the entrant's best results."""


PackedAward = tuple[int, tuple[int, int], bool]
"""An award in built-in types. Standings are unpickled on the event loop, where fractions would be slow."""


@dataclass(frozen=True)
class RankedEntrant:
    entrant: str
    rank: int
    """From 1 in each pool. Entrants whom nothing tells apart share a rank, and the next ranks are skipped."""
    points: Fraction
    """Those of the results that count, less the penalty."""
    games: int
    """All the entrant's results, whether they count or not."""
    tie_breaks: tuple[Fraction, ...]
    """In the order that was asked for."""
    final_place: int | None = None
    semifinal_place: int | None = None
    penalty: Fraction = NO_PENALTY
    packed_awards: tuple[PackedAward, ...] = ()

    @property
    def awards(self) -> tuple[Award, ...]:
        """In the order of the results."""
        return tuple(Award(result, Fraction(*ratio), counts) for result, ratio, counts in self.packed_awards)


def standings(
    entrants: Iterable[str],
    results: Iterable[Finishes],
    points: Points,
    tie_breaks: Sequence[TieBreak] = (),
    final: Finishes = (),
    disqualified: Collection[str] = (),
    semifinals: Sequence[Finishes] = (),
    best: int = 0,
    penalties: Mapping[str, Fraction] = {},
    pools: Mapping[str, int] = {},
) -> list[RankedEntrant]:
    """Rank the entrants, best first. Anyone else in a result counts only as an opponent.

    The final and the semifinals are not among `results` and earn no points. Finalists take the top ranks and
    semifinalists the next, by their places there. The `disqualified` rank behind all others.

    With `best`, only that many of each entrant's results count, in tie-breaks too, so that a bad extra game
    costs nothing. Opponents' points are taken before penalties, so a penalty hurts nobody else.

    Each of the `pools` is ranked by itself, the lowest number first. Entrants in none come last.
    """
    cards, awards = _cards(results, points, best)
    in_final = {finish.entrant: finish.place for finish in final}
    in_semifinal = {finish.entrant: finish.place for result in semifinals for finish in result}
    members: defaultdict[float, list[str]] = defaultdict(list)
    for entrant in entrants:
        members[pools.get(entrant, inf)].append(entrant)

    def stage(entrant: str) -> tuple[bool, float, float]:
        return entrant in disqualified, in_final.get(entrant, inf), in_semifinal.get(entrant, inf)

    table: list[RankedEntrant] = []
    for pool in sorted(members):
        scores = {e: [cards[e].points - penalties.get(e, NO_PENALTY)] for e in members[pool]}
        levels = _split(members[pool], scores)
        for tie_break in tie_breaks:
            for level in levels:
                rivals = set(level)
                for entrant in level:
                    scores[entrant].append(cards[entrant].measure(tie_break, cards, rivals))
            levels = [part for level in levels for part in _split(level, scores)]
        merit = {e: (stage(e), number) for number, level in enumerate(levels) for e in level}
        ahead = len(table)
        for _, tied in groupby(sorted(merit, key=merit.__getitem__), key=merit.__getitem__):
            rank = len(table) - ahead + 1
            table += [
                RankedEntrant(
                    entrant=e,
                    rank=rank,
                    points=scores[e][0],
                    games=len(awards[e]),
                    tie_breaks=tuple(scores[e][1:]),
                    final_place=in_final.get(e),
                    semifinal_place=in_semifinal.get(e),
                    penalty=penalties.get(e, NO_PENALTY),
                    packed_awards=awards[e],
                )
                for e in tied
            ]
    return table


def _cards(
    results: Iterable[Finishes], points: Points, best: int
) -> tuple[defaultdict[str, Scorecard], defaultdict[str, tuple[PackedAward, ...]]]:
    """Of two results that are worth the same, the earlier counts."""
    played: defaultdict[str, list[tuple[Fraction, int, Finish, Finishes]]] = defaultdict(list)
    for index, result in enumerate(results):
        for finish, earned in zip(result, points.award(result), strict=True):
            played[finish.entrant].append((earned, index, finish, result))
    cards: defaultdict[str, Scorecard] = defaultdict(Scorecard)
    awards: defaultdict[str, tuple[PackedAward, ...]] = defaultdict(tuple)
    for entrant, games in played.items():
        counted = sorted(games, key=lambda game: game[0], reverse=True)[:best] if best else games
        indexes = {index for _, index, _, _ in counted}
        cards[entrant] = Scorecard(
            sum((earned for earned, _, _, _ in counted), Fraction()),
            [(finish, result) for _, _, finish, result in counted],
        )
        awards[entrant] = tuple(
            [(index, earned.as_integer_ratio(), index in indexes) for earned, index, _, _ in games]
        )
    return cards, awards


def _split(level: list[str], scores: Mapping[str, list[Fraction]]) -> list[list[str]]:
    """Divide entrants who were level so far by their latest score, best first."""

    def latest(entrant: str) -> Fraction:
        return scores[entrant][-1]

    return [list(tied) for _, tied in groupby(sorted(level, key=latest, reverse=True), key=latest)]
