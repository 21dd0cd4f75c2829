"""Parses Redis URLs. No error quotes any part of one, since a typo may put the password anywhere."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

from redis.asyncio.connection import RedisSSLContext

SINGLE, SENTINEL, CLUSTER = "", "sentinel", "cluster"

_TLS_OPTIONS = "ssl_ca_certs", "ssl_certfile", "ssl_keyfile"
_EXAMPLES = {
    SINGLE: "redis://:PASSWORD@HOST:6379/0",
    SENTINEL: "redis+sentinel://:PASSWORD@HOST:26379,HOST:26379/MASTER",
    CLUSTER: "redis+cluster://:PASSWORD@HOST:6379,HOST:6379",
}


class BadUrl(ValueError):
    """The message is written to follow the name of a setting."""

    def __init__(self, reason: str, kind: str = SINGLE) -> None:
        super().__init__(f"is not a Redis URL: {reason}. It should look like {_EXAMPLES[kind]}.")


class Node(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


@dataclass(frozen=True)
class RedisAddress:
    kind: str
    nodes: tuple[Node, ...]
    """The Redis itself, its Sentinels, or some nodes of the Cluster."""
    master: str
    """The name by which Sentinels know the master."""
    db: int
    tls: dict[str, Any] | None
    username: str | None
    password: str | None = field(repr=False)
    sentinel_password: str | None = field(repr=False)

    @classmethod
    def parse(cls, url: str) -> "RedisAddress":
        scheme, _, rest = url.strip().partition("://")
        transport, _, kind = scheme.partition("+")
        if transport not in ("redis", "rediss") or kind not in _EXAMPLES:
            raise BadUrl("it starts with neither redis://, redis+sentinel://, redis+cluster:// nor rediss")
        rest, _, query = rest.partition("?")
        authority, _, path = rest.partition("/")
        credentials, _, hosts = authority.rpartition("@")
        username, _, password = map(unquote, credentials.partition(":"))
        nodes = tuple(_node(host, kind) for host in hosts.split(","))
        if kind == SINGLE and len(nodes) > 1:
            raise BadUrl("only Sentinel and a Cluster take several hosts")
        master, _, db = path.partition("/") if kind == SENTINEL else ("", "", path)
        if kind == SENTINEL and not master:
            raise BadUrl("it names no master", kind)
        if db not in ("", "0") and (kind == CLUSTER or not db.isdecimal()):
            raise BadUrl("it names no database that can exist", kind)
        options = dict(parse_qsl(query, keep_blank_values=True))
        sentinel_password = options.pop("sentinel_password", password) if kind == SENTINEL else ""
        return cls(
            kind=kind,
            nodes=nodes,
            master=unquote(master),
            db=int(db or 0),
            tls=_tls(options, transport == "rediss", kind),
            username=username or None,
            password=password or None,
            sentinel_password=sentinel_password or None,
        )

    def options(self, timeout: float) -> dict[str, Any]:
        """redis-py's arguments for a connection to a node that holds data."""
        return {
            "db": self.db,
            "username": self.username,
            "password": self.password,
            "socket_timeout": timeout,
            "socket_connect_timeout": timeout,
            "protocol": 2,
            **(self.tls or {}),
        }

    @cached_property
    def tls_context(self) -> RedisSSLContext:
        """Shared by connections, because loading one blocks the event loop for tens of milliseconds."""
        return RedisSSLContext(
            **{name.removeprefix("ssl_"): value for name, value in (self.tls or {}).items()}
        )

    def sentinel_options(self, timeout: float) -> dict[str, Any]:
        return self.options(timeout) | {"db": 0, "username": None, "password": self.sentinel_password}


def _node(text: str, kind: str) -> Node:
    try:
        parts = urlsplit(f"//{text}")
        if parts.hostname and parts.hostname.encode("idna") and "#" not in text:
            return Node(parts.hostname, parts.port or (26379 if kind == SENTINEL else 6379))
    except ValueError:
        pass  # Raised outside this handler, so that no traceback quotes the text.
    raise BadUrl("a host or port makes no sense (percent-encode any / or ? in a password)", kind)


def _tls(options: dict[str, str], enabled: bool, kind: str) -> dict[str, Any] | None:
    if not options.keys() <= set(_TLS_OPTIONS):
        raise BadUrl(
            f"its options can be {', '.join(_TLS_OPTIONS)} and, with Sentinel, sentinel_password", kind
        )
    if options and not enabled:
        raise BadUrl("it has options for TLS, but does not start with rediss", kind)
    for name, path in options.items():
        if not Path(path).is_file():
            raise BadUrl(f"{name} names no file", kind)
    return {"ssl_cert_reqs": "required", "ssl_check_hostname": True, **options} if enabled else None
