"""The `ROUNDHOUSE_` variables. No error or repr shows a value, since any value may hold a password."""

import os
import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError
from pydantic_settings import BaseSettings, EnvSettingsSource, SettingsConfigDict

from roundhouse_runtime.redis.address import RedisAddress

PREFIX = "ROUNDHOUSE_"
SERVICES = ("lobby", "market", "map", "operations", "civilization", "tournaments", "notices", "routes")
"""The parts that serve gRPC. Each has an address setting."""
MAX_FILE_CHARACTERS = 2**16

_CLIENT_VARIABLES = ("TOKEN", "SERVER", "URL")
# Kubernetes sets these in a pod for each Service whose name starts with `roundhouse`.
_KUBERNETES = re.compile(r"(.+_)?(SERVICE_HOST|SERVICE_PORT(_.+)?|PORT(_\d+_(TCP|UDP|SCTP)(_.+)?)?)")


class SettingsError(Exception):
    """A setting is missing or invalid."""


class Tls(NamedTuple):
    """The paths of PEM files."""

    ca: str
    cert: str
    key: str


def _must_be(wording: str, is_valid: Callable[[str], object], clean: Callable[[str], str] = str) -> Any:
    """Checks a variable's text before pydantic converts it, so that the error is in our words."""

    def check(value: object) -> str:
        if not is_valid(text := clean(str(value))):
            raise ValueError(f"must be {wording}.")
        return text

    return BeforeValidator(check)


def _matches(pattern: str, wording: str) -> Any:
    return _must_be(wording, lambda text: re.fullmatch(pattern, text, re.ASCII))


def _one_of(*words: str) -> Any:
    return _must_be(f"{', '.join(words[:-1])} or {words[-1]}", words.__contains__, str.lower)


def _seconds(limit: int) -> Any:
    return _must_be(
        f"a number of seconds from 0 to {limit}",
        lambda text: re.fullmatch(r"\d+(\.\d+)?", text, re.ASCII) and float(text) <= limit,
    )


def _is_host_and_port(text: str) -> bool:
    found = re.fullmatch(r"(?:[\w.-]+|\[[\w:.%]+\]):(\d{1,5})", text, re.ASCII)
    return found is not None and int(found[1]) < 2**16


_SECRET = r"[!-+\--~]{16,256}"
_ESCAPE = r"%(?!00)[0-9A-Fa-f]{2}"
_HOST = rf"(\[[\w:.%]+\]|([\w.-]|{_ESCAPE})*)(:\d+)?"

_RedisUrl = Annotated[str, AfterValidator(lambda url: RedisAddress.parse(url) and url)]
_REDIS_SCHEME = _matches(
    r"rediss?(\+sentinel|\+cluster)?://\S+",
    "a URL that starts redis://, redis+sentinel:// or redis+cluster://, with rediss for TLS",
)
_BROKER_SCHEME = _matches(
    r"rediss?(\+sentinel)?://\S+", "a URL that starts redis:// or redis+sentinel://, with rediss for TLS"
)
# Strict, because libpq quotes the password of a URL that it cannot read, or takes it for a host.
_ARCHIVE_URL = _matches(
    rf"sqlite:///.+|postgres(ql)?://(([^\s%@/]|{_ESCAPE})*@)?{_HOST}(,{_HOST})*([/?]([^\s%@]|{_ESCAPE})*)?",
    "sqlite:///PATH or postgresql://..., with any %, @, / or space in a password percent-encoded",
)
_SERVICE_SECRET = _matches(
    f"{_SECRET}(,{_SECRET})?",
    "16 to 256 ASCII characters with no space or comma, or two such secrets with a comma between",
)
_OPERATOR_SECRET = _matches(r"[!-~]{16,256}", "16 to 256 ASCII characters, with no spaces")
_Listen = Annotated[str, _must_be("host:port", _is_host_and_port)]
_Target = Annotated[str, _matches(r"\S+:\S+", "a gRPC target, such as dns:///market:9000")]
_File = Annotated[str, _must_be("the path of a file", lambda text: Path(text).is_file())]


class Settings(BaseSettings):
    """Each field is read from the variable of the same name, such as ROUNDHOUSE_REDIS_URL."""

    model_config = SettingsConfigDict(
        env_prefix=PREFIX, frozen=True, hide_input_in_errors=True, validate_default=False
    )

    redis_url: Annotated[_RedisUrl, _REDIS_SCHEME] = Field(
        "", repr=False, description="The Redis, Sentinels or Cluster that holds the games."
    )
    broker_url: Annotated[_RedisUrl, _BROKER_SCHEME] = Field(
        default_factory=lambda fields: fields.get("redis_url", ""),
        repr=False,
        description="Celery's Redis, if it is another. Celery cannot use a Cluster.",
    )
    redis_replicas: Annotated[int | None, _matches(r"\d", "a whole number from 0 to 9")] = Field(
        None, description="How many replicas must confirm a write. By default, all that Redis reports."
    )
    redis_sync: Annotated[bool, _one_of("on", "off")] = Field(
        True, description="Whether a write must be on disk before it is acknowledged."
    )
    prefix: Annotated[str, _matches(r"[\w.:-]{1,100}", "up to 100 letters, digits and _ . : -")] = Field(
        "roundhouse", description="Starts every key and queue name, so that platforms can share a Redis."
    )
    archive_url: Annotated[str, _ARCHIVE_URL] = Field(
        "", repr=False, description="The SQL database that holds finished games."
    )
    archive_after_seconds: Annotated[float, _seconds(315_360_000)] = Field(
        3600, description="How long a finished game stays in Redis."
    )
    cached_games: Annotated[int, _matches(r"[1-9]\d{0,5}", "a whole number from 1 to 999999")] = Field(
        4096, description="How many games' states a deciding service keeps in memory."
    )
    listen: _Listen = Field("", description="Where this part serves.")
    lobby_address: _Target = Field("", description="The gRPC target of the lobby service.")
    market_address: _Target = Field("", description="The gRPC target of the market service.")
    map_address: _Target = Field("", description="The gRPC target of the map service.")
    operations_address: _Target = Field("", description="The gRPC target of the operations service.")
    civilization_address: _Target = Field("", description="The gRPC target of the Civilization service.")
    tournaments_address: _Target = Field("", description="The gRPC target of the tournaments service.")
    notices_address: _Target = Field("", description="The gRPC target of the notices service.")
    routes_address: _Target = Field("", description="The gRPC target of the route service's API.")
    service_secret: Annotated[str, _SERVICE_SECRET] = Field(
        "", repr=False, description="Authenticates internal calls. Of two, the first is sent."
    )
    service_tls_ca: _File = Field("", description="The certificate authority that callers trust.")
    service_tls_cert: _File = Field("", description="The services' certificate.")
    service_tls_key: _File = Field("", description="The key of that certificate.")
    operator_secret: Annotated[str, _OPERATOR_SECRET] = Field(
        "", repr=False, description="Authenticates the operator. Without it, nobody can ban a player."
    )
    metrics_listen: _Listen = Field("", description="Where this part serves its probes and metrics.")
    public_metrics: Annotated[Literal["local", "on", "off"], _one_of("local", "on", "off")] = Field(
        "local", description="Who may read /metrics on the gateway's public port."
    )
    log_format: Annotated[str, _one_of("text", "json")] = Field("text", description="The log's format.")
    log_level: Annotated[str, _one_of("debug", "info", "warning", "error")] = Field(
        "warning", description="The lowest level that is logged."
    )
    drain_delay_seconds: Annotated[float, _seconds(300)] = Field(
        0, description="How long a part goes on serving after SIGTERM, while it reports not ready."
    )
    drain_seconds: Annotated[float, _seconds(3600)] = Field(
        2, description="How long the calls in flight then have to finish."
    )
    grpc_listen: _Listen = Field("", description="Where the gateway serves gRPC.")

    # Only the parts that use these parse them, so that a bad mail setting does not stop the games.
    rate_limit: str = Field("on", description="on, off, or a factor for every rate limit and quota.")
    trusted_proxies: str = Field("", description="The networks whose X-Forwarded-For the gateway trusts.")
    cors_origins: str = Field("", description="The origins whose pages may call the API.")
    heartbeat_seconds: str = Field("15", description="The time between a live stream's heartbeats.")
    public_url: str = Field("", description="Where players reach this server, for links in notifications.")
    webhook_networks: str = Field("", description="The private networks that webhooks may reach.")
    smtp_url: str = Field("", repr=False, description="The mail server. Without it, no mail is sent.")
    mail_from: str = Field("", description="The sender of that mail.")
    mail_delay: str = Field("600", description="The seconds that a turn waits before it is mailed.")

    @classmethod
    def settings_customise_sources(cls, *_: Any, **sources: Any) -> tuple[Any, ...]:
        """The constructor takes its arguments only. `parse` supplies the environment."""
        return (sources["init_settings"],)

    @classmethod
    def parse(cls, environment: Mapping[str, str]) -> Self:
        """Checks each variable by itself. One SettingsError names all that are invalid."""
        source = EnvSettingsSource(cls)
        source.env_vars = {name.lower(): value for name, value in read_variables(environment).items()}
        try:
            return cls(**source())
        except ValidationError as invalid:
            errors = [error for error in invalid.errors() if error["type"] == "value_error"]
        # Raised outside the handler, because a chained ValidationError would carry the values.
        raise SettingsError(
            "\n".join(f"{PREFIX}{str(e['loc'][0]).upper()} {e['ctx']['error']}" for e in errors)
        )

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> Self:
        """As `parse`, and also requires what every part needs in order to run."""
        settings = cls.parse(environment)
        if not settings.redis_url:
            raise SettingsError("ROUNDHOUSE_REDIS_URL is not set. `roundhouse up` starts every part for you.")
        if "+cluster" in settings.broker_url.partition(":")[0]:
            raise SettingsError("ROUNDHOUSE_BROKER_URL is not set, and Celery cannot use a Redis Cluster.")
        if settings.service_tls and not all(settings.service_tls):
            raise SettingsError("Set all of ROUNDHOUSE_SERVICE_TLS_CA, _CERT and _KEY, or none.")
        return settings

    @property
    def service_tls(self) -> Tls | None:
        tls = Tls(self.service_tls_ca, self.service_tls_cert, self.service_tls_key)
        return tls if any(tls) else None

    @property
    def addresses(self) -> dict[str, str]:
        """The gRPC targets that are set, by service name."""
        return {name: target for name in SERVICES if (target := getattr(self, f"{name}_address"))}

    def address(self, service: str) -> str:
        if service not in self.addresses:
            raise SettingsError(f"ROUNDHOUSE_{service.upper()}_ADDRESS is not set.")
        return self.addresses[service]


def read_variables(environment: Mapping[str, str]) -> dict[str, str]:
    """The variables that are set, by full name, with each `NAME_FILE` read. Empty counts as unset."""
    found = {}
    for name in (PREFIX + field.upper() for field in Settings.model_fields):
        value, path = _unquote(environment.get(name, "").strip()), environment.get(f"{name}_FILE")
        if value and path:
            raise SettingsError(f"Set {name} or {name}_FILE, not both.")
        if value := _read_file(f"{name}_FILE", path) if path else value:
            found[name] = value
    return found


def unknown_variable_warnings(environment: Mapping[str, str]) -> list[str]:
    """A warning for each `ROUNDHOUSE_` name that nothing reads, with the nearest real name."""
    known = [field.upper() + end for end in ("", "_FILE") for field in Settings.model_fields]
    known += _CLIENT_VARIABLES
    warnings = []
    for short in sorted(name.removeprefix(PREFIX) for name in environment if name.startswith(PREFIX)):
        if short not in known and not _KUBERNETES.fullmatch(short):
            hint = "".join(f" Did you mean {PREFIX}{near}?" for near in get_close_matches(short, known, 1))
            warnings.append(f"{PREFIX}{short} is not a setting, and is ignored.{hint}")
    return warnings


def _read_file(name: str, path: str) -> str:
    try:
        with Path(path).open(encoding="utf-8-sig") as file:
            text = file.read(MAX_FILE_CHARACTERS + 1)
    except OSError as error:
        raise SettingsError(f"Cannot read the file that {name} names: {error.strerror}.") from None
    except UnicodeError:
        raise SettingsError(f"The file that {name} names is not UTF-8 text.") from None
    if len(text) > MAX_FILE_CHARACTERS:
        raise SettingsError(f"The file that {name} names is longer than {MAX_FILE_CHARACTERS} characters.")
    return text.strip()


def _unquote(value: str) -> str:
    """Compose and Kustomize pass on the quotes around a value in an env file."""
    quoted = re.fullmatch(r"'([^']*)'|\"([^\"]*)\"", value)
    return quoted[0][1:-1] if quoted else value
