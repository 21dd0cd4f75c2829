"""Every `ROUNDHOUSE_` variable, and its check. No complaint repeats a value, which may hold a password."""

import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from roundhouse_runtime.redis.address import Address, BadUrl

PREFIX = "ROUNDHOUSE_"
SERVICES = ("lobby", "market", "map", "operations", "civilization", "tournaments", "notices")
"""Each serves gRPC on a port of its own."""
LARGEST_FILE = 2**16

_CLIENTS = ("TOKEN", "SERVER", "URL")
_KUBERNETES = re.compile(r"(.+_)?(SERVICE_HOST|SERVICE_PORT(_.+)?|PORT(_\d+_(TCP|UDP|SCTP)(_.+)?)?)")
"""What a pod is told about each Service whose name starts with `roundhouse`."""


class SettingsError(Exception):
    """A setting is missing or makes no sense."""


class Form(NamedTuple):
    wording: str
    fits: Callable[[str], object]


class Variable(NamedTuple):
    form: Form | None = None
    """None for one that is checked, as it starts, by the only part that reads it."""
    default: str = ""


def _like(pattern: str, wording: str) -> Form:
    return Form(wording, re.compile(pattern, re.ASCII).fullmatch)


def _one_of(*words: str) -> Form:
    return Form(f"{', '.join(words[:-1])} or {words[-1]}", lambda text: text.lower() in words)


def _seconds(most: int) -> Form:
    number = re.compile(r"\d+(\.\d+)?", re.ASCII)
    return Form(f"a number of seconds from 0 to {most}", lambda t: number.fullmatch(t) and float(t) <= most)


def _is_listen(text: str) -> bool:
    found = re.fullmatch(r"(?:[\w.-]+|\[[\w:.%]+\]):(\d{1,5})", text, re.ASCII)
    return found is not None and int(found[1]) < 2**16


_LISTEN = Form("host:port", _is_listen)
_SECRET = r"[!-+\--~]{16,256}"
_FILE = Form("the path of a file", lambda text: Path(text).is_file())
_TARGET = _like(r"\S+:\S+", "a gRPC target, such as dns:///market:9000")
_ESCAPE = r"%(?!00)[0-9A-Fa-f]{2}"
_HOST = rf"(\[[\w:.%]+\]|([\w.-]|{_ESCAPE})*)(:\d+)?"
# Strict, as PostgreSQL's library quotes the password of a URL that it cannot read, or takes it for a host.
_ARCHIVE = _like(
    rf"sqlite:///.+|postgres(ql)?://(([^\s%@/]|{_ESCAPE})*@)?{_HOST}(,{_HOST})*([/?]([^\s%@]|{_ESCAPE})*)?",
    "sqlite:///PATH or postgresql://..., with any %, @, / or space in a password percent-encoded",
)

VARIABLES: Mapping[str, Variable] = {
    "REDIS_URL": Variable(
        _like(
            r"rediss?(\+sentinel|\+cluster)?://\S+",
            "a URL that starts redis://, redis+sentinel:// or redis+cluster://, with rediss for TLS",
        )
    ),
    "BROKER_URL": Variable(
        _like(
            r"rediss?(\+sentinel)?://\S+",
            "a URL that starts redis:// or redis+sentinel://, with rediss for TLS",
        )
    ),
    "REDIS_REPLICAS": Variable(_like(r"\d", "a whole number from 0 to 9")),
    "REDIS_SYNC": Variable(_one_of("on", "off"), "on"),
    "PREFIX": Variable(_like(r"[\w.:-]{1,100}", "up to 100 letters, digits and _ . : -"), "roundhouse"),
    "ARCHIVE_URL": Variable(_ARCHIVE),
    "ARCHIVE_AFTER_SECONDS": Variable(_seconds(315_360_000), "3600"),
    "CACHED_GAMES": Variable(_like(r"[1-9]\d{0,5}", "a whole number from 1 to 999999"), "4096"),
    "LISTEN": Variable(_LISTEN),
    **{f"{service.upper()}_ADDRESS": Variable(_TARGET) for service in SERVICES},
    "SERVICE_SECRET": Variable(
        _like(
            f"{_SECRET}(,{_SECRET})?",
            "16 to 256 ASCII characters with no space or comma, or two such secrets with a comma between",
        )
    ),
    "SERVICE_TLS_CA": Variable(_FILE),
    "SERVICE_TLS_CERT": Variable(_FILE),
    "SERVICE_TLS_KEY": Variable(_FILE),
    "OPERATOR_SECRET": Variable(_like(r"[!-~]{16,256}", "16 to 256 ASCII characters, with no spaces")),
    "METRICS_LISTEN": Variable(_LISTEN),
    "PUBLIC_METRICS": Variable(_one_of("local", "on", "off"), "local"),
    "LOG_FORMAT": Variable(_one_of("text", "json"), "text"),
    "LOG_LEVEL": Variable(_one_of("debug", "info", "warning", "error"), "warning"),
    "DRAIN_DELAY_SECONDS": Variable(_seconds(300), "0"),
    "DRAIN_SECONDS": Variable(_seconds(3600), "2"),
    "GRPC_LISTEN": Variable(_LISTEN),
    "RATE_LIMIT": Variable(),
    "TRUSTED_PROXIES": Variable(),
    "CORS_ORIGINS": Variable(),
    "HEARTBEAT_SECONDS": Variable(),
    "PUBLIC_URL": Variable(),
    "WEBHOOK_NETWORKS": Variable(),
    "SMTP_URL": Variable(),
    "MAIL_FROM": Variable(),
    "MAIL_DELAY": Variable(),
}


def given(environment: Mapping[str, str]) -> dict[str, str]:
    """The variables that are set, by their full names, with each `NAME_FILE` read. Empty counts as unset."""
    found = {}
    for name in (PREFIX + short for short in VARIABLES):
        value, path = _unquoted(environment.get(name, "").strip()), environment.get(f"{name}_FILE")
        if value and path:
            raise SettingsError(f"Set {name} or {name}_FILE, not both.")
        if value := _read(f"{name}_FILE", path) if path else value:
            found[name] = value
    return found


def checked(environment: Mapping[str, str]) -> dict[str, str]:
    """Every variable, with defaults. One error names all that are wrong."""
    values = {PREFIX + short: variable.default for short, variable in VARIABLES.items()} | given(environment)
    complaints = [
        f"{PREFIX}{short} must be {form.wording}."
        for short, (form, _) in VARIABLES.items()
        if form and (value := values[PREFIX + short]) and not form.fits(value)
    ]
    for name in f"{PREFIX}REDIS_URL", f"{PREFIX}BROKER_URL":
        if values[name] and not any(complaint.startswith(name) for complaint in complaints):
            try:
                Address.parse(values[name])
            except BadUrl as error:
                complaints.append(f"{name} {error}")
    if complaints:
        raise SettingsError("\n".join(complaints))
    return values


def strays(environment: Mapping[str, str]) -> list[str]:
    """A sentence for each name that looks like ours and that nothing reads."""
    known = [*VARIABLES, *(f"{short}_FILE" for short in VARIABLES), *_CLIENTS]
    sentences = []
    for short in sorted(name.removeprefix(PREFIX) for name in environment if name.startswith(PREFIX)):
        if short not in known and not _KUBERNETES.fullmatch(short):
            hint = "".join(f" Did you mean {PREFIX}{near}?" for near in get_close_matches(short, known, 1))
            sentences.append(f"{PREFIX}{short} is not a setting, and is ignored.{hint}")
    return sentences


def _read(name: str, path: str) -> str:
    try:
        with Path(path).open(encoding="utf-8-sig") as file:
            text = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise SettingsError(f"Cannot read the file that {name} names: {error.strerror}.") from None
    except UnicodeError:
        raise SettingsError(f"The file that {name} names is not UTF-8 text.") from None
    if len(text) > LARGEST_FILE:
        raise SettingsError(f"The file that {name} names is longer than {LARGEST_FILE} characters.")
    return text.strip()


def _unquoted(value: str) -> str:
    """Compose and Kustomize hand over the quotes around a value in an env file."""
    quoted = re.fullmatch(r"'([^']*)'|\"([^\"]*)\"", value)
    return quoted[0][1:-1] if quoted else value
