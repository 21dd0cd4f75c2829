"""Who plays whom, and in which seat. Pure: the same arguments give the same tables."""

from roundhouse_tournaments.pairing.history import Lineup
from roundhouse_tournaments.pairing.rounds import pair_final, pair_league, pair_round
from roundhouse_tournaments.pairing.sizes import TableSize

__all__ = ["Lineup", "TableSize", "pair_final", "pair_league", "pair_round"]
