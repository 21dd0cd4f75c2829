"""Who plays whom, and in which seat. Pure: the same arguments give the same tables."""

from roundhouse_tournaments.pairing.balance import Evenness, evenness
from roundhouse_tournaments.pairing.groups import Group, group_sizes, pair_groups
from roundhouse_tournaments.pairing.history import Lineup
from roundhouse_tournaments.pairing.rounds import pair_final, pair_league, pair_round, pair_semifinals
from roundhouse_tournaments.pairing.sizes import TableSize

__all__ = [
    "Evenness",
    "Group",
    "Lineup",
    "TableSize",
    "evenness",
    "group_sizes",
    "pair_final",
    "pair_groups",
    "pair_league",
    "pair_round",
    "pair_semifinals",
]
