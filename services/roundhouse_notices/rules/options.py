"""The operator's options for webhooks and mail."""

from dataclasses import dataclass, field
from email.headerregistry import Address
from ipaddress import IPv4Network, IPv6Network

Network = IPv4Network | IPv6Network
DEFAULT_MAIL_DELAY = 600


@dataclass(frozen=True)
class SmtpServer:
    scheme: str
    host: str
    port: int
    sender: Address
    username: str = field(default="", repr=False)
    password: str = field(default="", repr=False)


@dataclass(frozen=True)
class DeliveryOptions:
    public_url: str = ""
    """The site's address, without a trailing slash."""
    networks: tuple[Network, ...] = ()
    smtp: SmtpServer | None = None
    mail_delay: int = DEFAULT_MAIL_DELAY

    def link(self, game: str) -> str:
        """Return the game's URL, or "" if no public URL is configured."""
        return self.public_url and f"{self.public_url}/games/{game}"
