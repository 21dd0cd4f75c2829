"""Defaults and validation for a tournament's regulations."""

from copy import copy
from datetime import UTC, datetime

from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.names import is_blank, is_control
from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb
from roundhouse_tournaments.scoring import ByPlace

MAX_NAME_LENGTH = 100
MAX_ROUNDS = 30
DEFAULT_TABLE_SIZE = 4
MAX_PLACES = 12
MAX_POINTS = 1_000_000
YEAR_SECONDS = 365 * 86_400


def completed(given: pb.Regulations) -> pb.Regulations:
    """Validate and fill in the defaults, so that a later change of a default alters no tournament."""
    regulations = copy(given)
    regulations.name = given.name.strip()
    regulations.format = given.format or pb.FORMAT_SWISS
    regulations.scoring = given.scoring or pb.SCORING_PLACE
    regulations.table_size = given.table_size or DEFAULT_TABLE_SIZE
    if regulations.scoring == pb.SCORING_PLACE and not given.place_points:
        regulations.place_points.extend(ByPlace().scale)
    if not given.tie_breaks:
        regulations.tie_breaks.extend(filter(None, pb.TieBreak.values()))
    _check(regulations)
    return regulations


def start_time(regulations: pb.Regulations) -> float | None:
    if not regulations.starts_at:
        return None
    try:
        time = datetime.fromisoformat(regulations.starts_at)
    except ValueError:
        time = None
    if time is None or time.tzinfo is None:
        raise Refusal("start_time", "`starts_at` is a time with its offset, such as 2030-05-01T19:00:00Z.")
    return time.timestamp()


def rfc3339(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")


def require_between(name: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise Refusal(
            "number_out_of_range", "`{field}` is from {least} to {most}.", field=name, least=least, most=most
        )


def _check(regulations: pb.Regulations) -> None:
    name = regulations.name
    if len(name) > MAX_NAME_LENGTH or is_blank(name) or any(map(is_control, name)):
        raise Refusal(
            "tournament_name",
            "A tournament's name is one line of 1 to {most} characters.",
            most=MAX_NAME_LENGTH,
        )
    require_between("rounds", regulations.rounds, 1, MAX_ROUNDS)
    require_between("table_size", regulations.table_size, 2, MAX_PLACES)
    require_between("round_seconds", regulations.round_seconds, 0, YEAR_SECONDS)
    require_between("no_show_seconds", regulations.no_show_seconds, 0, YEAR_SECONDS)
    start_time(regulations)
    scale = list(regulations.place_points)
    if scale and regulations.scoring != pb.SCORING_PLACE:
        raise Refusal("place_points_unused", "`place_points` goes only with scoring by place.")
    in_range = all(0 <= points <= MAX_POINTS for points in scale)
    if len(scale) > MAX_PLACES or not in_range or scale != sorted(scale, reverse=True):
        raise Refusal(
            "place_points",
            "`place_points` is up to {places} numbers from {most} down to 0, first place first.",
            places=MAX_PLACES,
            most=MAX_POINTS,
        )
    if len(set(filter(None, regulations.tie_breaks))) < len(regulations.tie_breaks):
        raise Refusal("tie_breaks", "`tie_breaks` names each tie-break once at most.")
