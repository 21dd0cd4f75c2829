"""Computes standings from results. Pure and exact: points are fractions, so a tie is a true tie."""

from roundhouse_tournaments.scoring.points import ByPlace, ByShare, ByShareOfWinner, Finish, Finishes, Points
from roundhouse_tournaments.scoring.ranking import Award, RankedEntrant, standings
from roundhouse_tournaments.scoring.tie_breaks import TieBreak

__all__ = [
    "Award",
    "ByPlace",
    "ByShare",
    "ByShareOfWinner",
    "Finish",
    "Finishes",
    "Points",
    "RankedEntrant",
    "TieBreak",
    "standings",
]
