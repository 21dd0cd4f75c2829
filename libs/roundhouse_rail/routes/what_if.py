"""Ranking a corporation's builds by the best run that each allows."""

import time
from collections.abc import Hashable, Iterable, Iterator
from functools import cache, lru_cache

from roundhouse_proto.routes.v1.what_if_pb2 import Prospect, Prospects, Ranking
from roundhouse_rail.routes.position import Position, PositionToken, face_of
from roundhouse_rail.routes.solving import TIME_LIMIT, solve, warm_up
from roundhouse_rail.tiles import Tile, opposite

_UNCHANGED = None


def rank(prospects: Prospects, seconds: float = TIME_LIMIT) -> Ranking:
    """The time limit is for the whole ranking, and each search gets an equal share of what is left."""
    position = Position.from_message(prospects.position)
    warm_up(position.title)
    deadline = time.monotonic() + min(seconds, (position.time_limit_ms or 1000 * seconds) / 1000)
    boards = _DistinctBoards(position)
    outcomes = [list(boards.after(prospect)) for prospect in prospects.prospects]
    runs = {}
    for done, (key, board) in enumerate(boards.distinct.items()):
        share = max(0.0, deadline - time.monotonic()) / (len(boards.distinct) - done)
        runs[key] = solve(board, share).message()

    current = runs[_UNCHANGED]
    best = [max((runs[key] for key in keys), key=lambda run: run.revenue) for keys in outcomes]
    builds = zip(best, (prospect.build for prospect in prospects.prospects), strict=True)
    ranking = Ranking(current=current)
    for run, build in sorted(builds, key=lambda pair: (-pair[0].revenue, pair[1].cost)):
        ranking.builds.add(build=build, run=run, gain=run.revenue - current.revenue)
    return ranking


class _DistinctBoards:
    """Most builds only add track that leads nowhere yet, so equivalent boards share one search."""

    def __init__(self, position: Position) -> None:
        self._position, self._board = position._replace(name=""), position.spec.board
        self._live_edges = cache(self._edges_that_meet_track)
        self._key_before = cache(self._current_key)
        self.distinct: dict[Hashable, Position] = {_UNCHANGED: position}

    def after(self, prospect: Prospect) -> Iterator[Hashable]:
        """The key in `distinct` of each board that the build may lead to."""
        position, hex, tile = self._position, prospect.hex, prospect.tile
        for seating in prospect.seatings:
            seated = [PositionToken(hex, token.city, token.owner) for token in seating.tokens]
            key = self._key(hex, tile, seated)
            if key == self._key_before(hex):
                key = _UNCHANGED
            elif key not in self.distinct:
                tiles = {**position.tiles, hex: tile} if tile else position.tiles
                tokens = [token for token in position.tokens if token.hex != hex] + seated
                self.distinct[key] = position._replace(tiles=tiles, tokens=tokens)
            yield key

    def _current_key(self, hex: str) -> Hashable:
        tokens = (token for token in self._position.tokens if token.hex == hex)
        return self._key(hex, self._position.tiles.get(hex, ""), tokens)

    def _key(self, hex: str, tile: str, tokens: Iterable[PositionToken]) -> Hashable:
        return hex, _usable(face_of(self._board, hex, tile), self._live_edges(hex)), *sorted(tokens)

    def _edges_that_meet_track(self, hex: str) -> frozenset[int]:
        return frozenset(
            edge
            for edge, other in enumerate(self._board.hexes[hex].neighbours)
            if other and opposite(edge) in self._position.face(other).edges
        )


@lru_cache(maxsize=8192)
def _usable(face: Tile, live: frozenset[int]) -> Hashable:
    """The tile's track, less all that ends at an edge with nothing beyond it."""
    plain = {(edge, other) for edge in live for other in face.onward[edge] if other in live}
    stops = {(edge, stop, face.stops[stop]) for edge in live if (stop := face.stop_at[edge]) is not None}
    return frozenset(plain), frozenset(stops)
