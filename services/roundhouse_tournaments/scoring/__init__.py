"""Computes standings from results. Pure and exact: points are fractions, so a tie is a true tie."""

from roundhouse_tournaments.scoring.points import ByPlace, ByShare, Finish, Points, Result
from roundhouse_tournaments.scoring.ranking import Standing, standings
from roundhouse_tournaments.scoring.tie_breaks import TieBreak

__all__ = ["ByPlace", "ByShare", "Finish", "Points", "Result", "Standing", "TieBreak", "standings"]
