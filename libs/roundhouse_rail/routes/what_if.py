"""Ranking a corporation's builds by the best run that each allows."""

import time
from collections.abc import Iterator

from roundhouse_proto.routes.v1.what_if_pb2 import Prospect, Prospects, Ranking
from roundhouse_rail.board import tile_face
from roundhouse_rail.routes.position import Position, Token
from roundhouse_rail.routes.solving import TIME_LIMIT, solve, warm_up


def rank(prospects: Prospects, seconds: float = TIME_LIMIT) -> Ranking:
    """The time limit is for the whole ranking, and is shared out as it goes."""
    position = Position.from_message(prospects.position)
    warm_up()
    deadline = time.monotonic() + min(seconds, (position.time_limit_ms or 1000 * seconds) / 1000)
    outcomes = [list(_outcomes(position, prospect)) for prospect in prospects.prospects]
    boards = {(): position} | {key: board for either in outcomes for key, board in either}
    runs = {}
    for done, (key, board) in enumerate(boards.items()):
        runs[key] = solve(board, max(0.0, deadline - time.monotonic()) / (len(boards) - done))
    messages = {run_key: run.message() for run_key, run in runs.items()}

    ranking = Ranking(current=messages[()])
    best = [max((key for key, _ in either), key=lambda key: runs[key].revenue) for either in outcomes]
    for key, prospect in sorted(
        zip(best, prospects.prospects, strict=True),
        key=lambda pair: (-runs[pair[0]].revenue, pair[1].build.cost),
    ):
        ranking.builds.add(build=prospect.build, run=messages[key], gain=runs[key].revenue - runs[()].revenue)
    return ranking


def _outcomes(position: Position, prospect: Prospect) -> Iterator[tuple[tuple[object, ...], Position]]:
    """Each board that the build may lead to, under a key that rotations with the same track share."""
    hex, tiles, track = prospect.hex, position.tiles, None
    if prospect.tile:
        tiles = {**tiles, hex: prospect.tile}
        face = tile_face(prospect.tile[:-2], int(prospect.tile[-1]))
        track = face.onward, face.stop_at, face.stops
    elsewhere = [token for token in position.tokens if token.hex != hex]
    for seating in prospect.seatings:
        seated = [Token(hex, token.city, token.owner) for token in seating.tokens]
        yield (hex, track, *seated), position._replace(name="", tiles=tiles, tokens=elsewhere + seated)
