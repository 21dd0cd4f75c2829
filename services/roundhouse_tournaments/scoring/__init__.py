"""Computes standings from results. Pure and exact: points are fractions, so a tie is a true tie."""

from roundhouse_tournaments.scoring.points import ByPlace, ByShare, Finish
from roundhouse_tournaments.scoring.ranking import RankedEntrant, standings
from roundhouse_tournaments.scoring.tie_breaks import TieBreak

__all__ = ["ByPlace", "ByShare", "Finish", "RankedEntrant", "TieBreak", "standings"]
