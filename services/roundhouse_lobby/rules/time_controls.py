"""Validation of a game's clock settings."""

import re
from functools import cache
from zoneinfo import available_timezones

from roundhouse_kernel.json_codec import shown
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.game.v1.clock_pb2 import Clock, NightlyPause

MAX_BANK_SECONDS = 86_400
MAX_INCREMENT_SECONDS = 3600
MAX_HOURS_PER_MOVE = 336
MAX_NIGHT_HOURS = 16

_zones = cache(available_timezones)


def require_clock(clock: Clock) -> None:
    match clock.WhichOneof("pace"):
        case "live":
            _require_within("bank_seconds", clock.live.bank_seconds, 1, MAX_BANK_SECONDS)
            _require_within("increment_seconds", clock.live.increment_seconds, 0, MAX_INCREMENT_SECONDS)
        case "correspondence":
            _require_within("hours_per_move", clock.correspondence.hours_per_move, 1, MAX_HOURS_PER_MOVE)
            if clock.correspondence.HasField("nightly_pause"):
                _require_night(clock.correspondence.nightly_pause)
        case None:
            raise Refusal("clock_pace", "A clock is either `live` or `correspondence`.")


def _require_within(field: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise Refusal(
            "clock_range", "A clock's `{field}` is {least} to {most}.", field=field, least=least, most=most
        )


def _require_night(pause: NightlyPause) -> None:
    if pause.time_zone not in _zones():
        raise Refusal(
            "unknown_time_zone",
            "There is no time zone {zone}. Give a name such as America/Regina.",
            zone=repr(shown(pause.time_zone)),
        )
    if not 0 < (_minutes(pause.end) - _minutes(pause.start)) % (24 * 60) <= MAX_NIGHT_HOURS * 60:
        raise Refusal(
            "night_length", "A nightly pause lasts from a minute to {most} hours.", most=MAX_NIGHT_HOURS
        )


def _minutes(time_of_day: str) -> int:
    if not (found := re.fullmatch(r"([01][0-9]|2[0-3]):([0-5][0-9])", time_of_day)):
        raise Refusal(
            "time_of_day",
            "A time of day is written like 08:00 or 22:30, not {given}.",
            given=repr(shown(time_of_day)),
        )
    return int(found[1]) * 60 + int(found[2])
