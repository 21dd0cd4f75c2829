"""Defaults and validation for a tournament's regulations."""

from copy import copy
from datetime import UTC, datetime

from roundhouse_kernel.json_codec import enum_names
from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.names import MAX_DIVISION_LENGTH, is_blank, is_control
from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb
from roundhouse_tournaments.scoring import ByPlace

MAX_NAME_LENGTH = 100
MAX_ROUNDS = 30
DEFAULT_TABLE_SIZE = 4
MAX_PLACES = 12
MAX_GROUP_SIZE = 24
MAX_DIVISIONS = 100
MAX_POINTS = 1_000_000
YEAR_SECONDS = 365 * 86_400
START_SLACK_SECONDS = 60
"""A start time is often given in whole minutes, and by another clock."""
_FORMAT_OF_FIELD = {
    **dict.fromkeys(["group_size", "divisions", "promote", "relegate"], pb.FORMAT_GROUPS),
    **dict.fromkeys(["semifinals", "call_reserves"], pb.FORMAT_HEATS),
}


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
    if regulations.format == pb.FORMAT_GROUPS:
        regulations.group_size = given.group_size or 2 * regulations.table_size - 1
    regulations.divisions[:] = map(division_name, given.divisions)
    _check(regulations)
    _check_format(regulations)
    return regulations


def played_at(regulations: pb.Regulations, choice: pb.TitleChoice) -> pb.TitleChoice:
    """The choice with its defaults filled in."""
    if choice.title in ("", regulations.title) and not choice.HasField("options"):
        return pb.TitleChoice(title=regulations.title, options=regulations.options)
    return choice


def most_rounds(regulations: pb.Regulations) -> int:
    return regulations.rounds + bool(regulations.semifinals) + (regulations.format == pb.FORMAT_HEATS)


def division_name(given: str) -> str:
    name = " ".join(given.split())
    if len(name) > MAX_DIVISION_LENGTH or (name and is_blank(name)) or any(map(is_control, name)):
        raise Refusal(
            "division_name",
            "A division's name is text of {most} characters at most.",
            most=MAX_DIVISION_LENGTH,
        )
    return name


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


def require_start_ahead(regulations: pb.Regulations, now: float, announced: float | None = None) -> None:
    """A mistyped date would start the tournament at once. A paused one may keep its `announced` time."""
    start = start_time(regulations)
    if start is not None and start < min(now, announced or now) - START_SLACK_SECONDS:
        raise Refusal("start_in_past", "`starts_at` has passed already.")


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
    require_between("dispute_seconds", regulations.dispute_seconds, 0, YEAR_SECONDS)
    require_between("best_results", regulations.best_results, 0, regulations.rounds)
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


def _check_format(regulations: pb.Regulations) -> None:
    """Refuses what could not work, or would have no effect, in the chosen format."""
    for field, _ in regulations.ListFields():
        if (wanted := _FORMAT_OF_FIELD.get(field.name, regulations.format)) != regulations.format:
            name = enum_names(pb.Format.DESCRIPTOR)[wanted]
            raise Refusal(
                "needs_format",
                "`{field}` goes only with the format `{format}`.",
                field=field.name,
                format=name,
            )
    if regulations.late_entry and regulations.format in (pb.FORMAT_LEAGUE, pb.FORMAT_GROUPS):
        raise Refusal(
            "late_entry_impossible", "All rounds are paired at the start, so nobody can enter late."
        )
    if regulations.semifinals:  # With more, the final could not seat every winner.
        require_between("semifinals", regulations.semifinals, 2, regulations.table_size)
    if len(regulations.titles) > (rounds := most_rounds(regulations)):
        raise Refusal("too_many_titles", "`titles` is longer than the {rounds} rounds.", rounds=rounds)
    if regulations.format == pb.FORMAT_GROUPS:
        _check_groups(regulations)


def _check_groups(regulations: pb.Regulations) -> None:
    require_between("group_size", regulations.group_size, regulations.table_size, MAX_GROUP_SIZE)
    require_between("promote", regulations.promote, 0, regulations.group_size)
    require_between("relegate", regulations.relegate, 0, regulations.group_size - regulations.promote)
    if regulations.same_set_up:
        raise Refusal(
            "same_set_up_impossible",
            "In groups an entrant may play two tables of one round, so these cannot share a set-up.",
        )
    names = {name.casefold() for name in regulations.divisions if name}
    if not len(regulations.divisions) == len(names) <= MAX_DIVISIONS:
        raise Refusal("division_list", "`divisions` is up to {most} different names.", most=MAX_DIVISIONS)
