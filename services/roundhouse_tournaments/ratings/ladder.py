"""One title's ratings, folded from its rated games."""

from collections.abc import Iterable
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from roundhouse_proto.ratings.v1.ratings_pb2 import GameRated, Rating

# Plackett-Luce, OpenSkill's usual model, gives third place as much as a shared win.
_MODEL = BradleyTerryFull()
_NEWCOMER = _MODEL.rating()
NEW_RATING = Rating(ordinal=_NEWCOMER.ordinal(), mu=_NEWCOMER.mu, sigma=_NEWCOMER.sigma)


class Step(NamedTuple):
    """One game of a player's."""

    game: GameRated
    place: int
    rating: Rating


class Ladder:
    def __init__(self) -> None:
        self.games: dict[str, GameRated] = {}
        """In the order in which they were first rated."""
        self.histories: dict[str, list[Step]] = {}
        self._ranked: list[tuple[int, str]] | None = None

    def add(self, games: Iterable[GameRated]) -> None:
        """A correction changes every later rating, so they are all worked out again."""
        new = list(games)
        known = len(self.games)
        self.games |= {game.game: game for game in new}
        if len(self.games) < known + len(new):
            self.histories, new = {}, list(self.games.values())
        for game in new:
            self._rate(game)
            self._ranked = None

    def rating(self, player: str) -> Rating:
        return self.histories[player][-1].rating if player in self.histories else NEW_RATING

    def ranked(self) -> list[tuple[int, str]]:
        """Each player's rank and id, best first."""
        if self._ranked is None:
            first_at: dict[float, int] = {}
            order = sorted(self.histories, key=lambda player: (-self.rating(player).ordinal, player))
            self._ranked = [
                (first_at.setdefault(self.rating(player).ordinal, rank), player)
                for rank, player in enumerate(order, 1)
            ]
        return self._ranked

    def _rate(self, game: GameRated) -> None:
        before = [self.rating(finisher.player) for finisher in game.finishers]
        teams = [[_MODEL.rating(mu=rating.mu, sigma=rating.sigma)] for rating in before]
        after = _MODEL.rate(teams, ranks=[finisher.place for finisher in game.finishers])
        for finisher, [new] in zip(game.finishers, after, strict=True):
            rating = Rating(ordinal=new.ordinal(), mu=new.mu, sigma=new.sigma)
            self.histories.setdefault(finisher.player, []).append(Step(game, finisher.place, rating))
