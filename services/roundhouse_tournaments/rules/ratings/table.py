"""One title's ratings, folded from its rated games."""

from collections.abc import Iterable
from typing import NamedTuple

from roundhouse_proto.ratings.v1.ratings_pb2 import Finisher, GameRated, Rating
from roundhouse_tournaments.rules.ratings.formula import NEW_RATING, updated

MIN_RATED_PLAYERS = 2


class HistoryItem(NamedTuple):
    """One game in a player's rating history."""

    game: GameRated
    place: int
    rating: Rating


class RatingTable:
    def __init__(self) -> None:
        self.games: dict[str, GameRated] = {}
        """The latest entry for each game and each merge, in order of first appearance."""
        self.histories: dict[str, list[HistoryItem]] = {}
        self.players: set[str] = set()
        """Every id that an entry has named as a finisher."""
        self._named_in: dict[str, set[str]] = {}
        """The ids that entries have named as finishers, by game."""
        self._ratings: dict[str, Rating] = {}
        self._accounts: dict[str, str] = {}
        """Account ids by merged guest."""
        self._ranked: list[str] | None = None

    def add(self, entries: Iterable[GameRated]) -> None:
        """Apply new entries. A correction changes every later rating, so it triggers a full replay."""
        new = list(entries)
        known = len(self.games)
        for entry in new:
            self.games[entry.game or entry.merged_guest] = entry
            players = {finisher.player for finisher in entry.finishers}
            self.players |= players
            self._named_in.setdefault(entry.game, set()).update(players)
        if len(self.games) < known + len(new):
            self.histories, self._ratings, self._accounts = {}, {}, {}
            new = list(self.games.values())
        for entry in new:
            (self._merge if entry.merged_guest else self._rate)(entry)
            self._ranked = None

    def rating(self, player: str) -> Rating:
        return self._ratings.get(player, NEW_RATING)

    def current_id(self, player: str) -> str:
        """The account of a merged guest, and otherwise the player."""
        return self._accounts.get(player, player)

    def as_first_named(self, game: str, finishers: Iterable[Finisher]) -> list[Finisher]:
        """Keep a merged guest's id in a game rated before the merge, or it would look like a correction."""
        named = self._named_in.get(game, set())
        earlier = {self.current_id(player): player for player in sorted(named)}
        return [
            each
            if each.player in named
            else Finisher(player=earlier.get(self.current_id(each.player), each.player), place=each.place)
            for each in finishers
        ]

    def ranked(self) -> list[str]:
        """The players, best first."""
        if self._ranked is None:
            self._ranked = sorted(self.histories, key=lambda player: (-self.rating(player).ordinal, player))
        return self._ranked

    def ranks_of(self, best_first: Iterable[str]) -> list[tuple[int, str]]:
        first_at: dict[float, int] = {}
        return [
            (first_at.setdefault(self.rating(player).ordinal, rank), player)
            for rank, player in enumerate(best_first, 1)
        ]

    def _rate(self, game: GameRated) -> None:
        placed: dict[str, int] = {}
        for finisher in game.finishers:
            # Where a guest and their account both played, only the account's own seat counts.
            if (player := self.current_id(finisher.player)) == finisher.player or player not in placed:
                placed[player] = finisher.place
        if len(placed) < MIN_RATED_PLAYERS:
            return
        players, places = list(placed), list(placed.values())
        after = updated([self.rating(player) for player in players], places)
        for player, place, rating in zip(players, places, after, strict=True):
            self._ratings[player] = rating
            self.histories.setdefault(player, []).append(HistoryItem(game, place, rating))

    def _merge(self, merge: GameRated) -> None:
        """An account keeps its own rating, so nobody gains by merging only their winning guests."""
        guest, account = merge.merged_guest, merge.merged_into
        self._accounts[guest] = account
        if items := self.histories.pop(guest, []):
            self._ratings.setdefault(account, self._ratings.pop(guest))
            by_game = {item.game.game: item for item in (*items, *self.histories.get(account, ()))}
            self.histories[account] = sorted(by_game.values(), key=lambda item: item.game.finished_at)
