"""Parses the webhook and mail settings. Errors never quote a value, which may hold a password."""

from email.headerregistry import Address
from email.utils import parseaddr
from ipaddress import ip_network
from urllib.parse import unquote, urlsplit

from roundhouse_notices.rules.addresses import is_address
from roundhouse_notices.rules.options import DEFAULT_MAIL_DELAY, DeliveryOptions, Network, SmtpServer
from roundhouse_notices.rules.times import DAY
from roundhouse_runtime.settings import Settings, SettingsError

PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}


def read_options(settings: Settings) -> DeliveryOptions:
    options = DeliveryOptions(
        _public_url(settings.public_url),
        _networks(settings.webhook_networks),
        _smtp(settings.smtp_url, settings.mail_from),
        _delay(settings.mail_delay),
    )
    if options.smtp and not options.public_url:
        raise SettingsError("ROUNDHOUSE_SMTP_URL needs ROUNDHOUSE_PUBLIC_URL, for the unsubscribe links.")
    return options


def _public_url(given: str) -> str:
    scheme, _, rest = given.partition("://")
    plain = rest.strip("/") and all("!" <= char <= "~" and char not in '<>"?#' for char in rest)
    if given and not (scheme in ("http", "https") and plain):
        raise SettingsError("ROUNDHOUSE_PUBLIC_URL is an address in ASCII, such as https://play.example.")
    return given.rstrip("/")


def _networks(given: str) -> tuple[Network, ...]:
    try:
        return tuple(ip_network(network) for network in given.replace(",", " ").split())
    except ValueError:
        raise SettingsError("ROUNDHOUSE_WEBHOOK_NETWORKS is a list such as 127.0.0.1,10.1.0.0/16.") from None


def _delay(given: str) -> int:
    if given and not (given.isdecimal() and int(given) <= 7 * DAY):
        raise SettingsError(f"ROUNDHOUSE_MAIL_DELAY is a number of seconds from 0 to {7 * DAY}.")
    return int(given or DEFAULT_MAIL_DELAY)


def _smtp(given: str, sender: str) -> SmtpServer | None:
    if not given:
        return None
    try:
        url = urlsplit(given)
        if url.scheme not in PORTS or not url.hostname or url.path.strip("/") or url.query or url.fragment:
            raise ValueError
        port = url.port or PORTS[url.scheme]
    except ValueError:
        raise SettingsError(
            "ROUNDHOUSE_SMTP_URL is SCHEME://[USER:PASSWORD@]HOST[:PORT], with the login percent-encoded. "
            "The scheme is smtp, smtp+starttls or smtps."
        ) from None
    name, address = parseaddr(sender)
    if not (sender.isprintable() and is_address(address)):
        raise SettingsError("ROUNDHOUSE_MAIL_FROM is an address, such as Roundhouse <turns@play.example>.")
    login = unquote(url.username or ""), unquote(url.password or "")
    return SmtpServer(url.scheme, url.hostname, port, Address(name, addr_spec=address), *login)
