"""A player's account, folded from its events."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from roundhouse_kernel.errors import Forbidden, Unauthenticated
from roundhouse_proto.lobby.v1.account_pb2 import AccountEvent, BanSet, PasswordSet, TokenIssued

DELETED_NAME = "Deleted player"


@dataclass(frozen=True)
class Account:
    """A guest or a registered player. `Account(id)` is a player who does not exist yet."""

    id: str
    name: str = ""
    username: str = ""
    password: PasswordSet = field(default_factory=PasswordSet, repr=False)
    tokens: Mapping[str, TokenIssued] = field(default_factory=dict, repr=False)
    """Valid tokens by id, oldest first."""
    muted: frozenset[str] = frozenset()
    ban: BanSet = field(default_factory=BanSet)
    text_streams: frozenset[str] = frozenset()
    """The streams that hold this player's text, as `KIND:ID`."""
    deleted: bool = False
    made_by: str = ""
    """The tournament that created this guest, if any."""
    revoked_links: frozenset[str] = frozenset()
    """The ids of such a guest's revoked tokens, which a repeated request must not bring back."""
    merged_into: str = ""
    """The account that this guest signed in to."""
    guests: tuple[str, ...] = ()
    """Guests whose merge into this account began. Each guest's `merged_into` says whether it completed."""

    @property
    def banned_or_deleted(self) -> bool:
        return self.deleted or self.ban.banned

    @property
    def is_guest(self) -> bool:
        """Whether this is an unregistered player who can still play."""
        return bool(self.name) and not (self.username or self.merged_into or self.banned_or_deleted)

    def require_active(self) -> None:
        if self.deleted or self.merged_into:
            raise bad_token()
        if self.ban.banned:
            raise Forbidden(
                "banned", "The operator has banned you. Reason: {reason}", reason=self.ban.reason or "-"
            )

    def changes(self, event: AccountEvent) -> dict[str, Any]:
        """Return the fields that the event sets."""
        match event.WhichOneof("kind"):
            case "guest_registered":
                return {"name": event.guest_registered.name}
            case "guest_renamed":
                return {"name": event.guest_renamed.name}
            case "signed_up":
                return {"name": event.signed_up.username, "username": event.signed_up.username}
            case "password_set":
                return {"password": event.password_set}
            case "token_issued":
                return {"tokens": {**self.tokens, event.token_issued.token.id: event.token_issued}}
            case "tokens_revoked":
                revoked = set(event.tokens_revoked.ids)
                kept = {key: token for key, token in self.tokens.items() if key not in revoked}
                links = self.revoked_links | revoked if self.made_by and self.is_guest else frozenset()
                return {"tokens": kept, "revoked_links": links}
            case "mute_set":
                other = {event.mute_set.player}
                return {"muted": self.muted | other if event.mute_set.muted else self.muted - other}
            case "ban_set":
                return {"ban": event.ban_set}
            case "words_left":
                return {"text_streams": self.text_streams | {event.words_left.stream}}
            case "account_deleted":
                return {"deleted": True, "name": DELETED_NAME, "tokens": {}}
            case "made_by_tournament":
                return {"made_by": event.made_by_tournament.tournament}
            case "guest_added":
                return {"guests": (*self.guests, event.guest_added.guest)}
            case "merged_into":
                return {"merged_into": event.merged_into.account, "tokens": {}}
        return {}


def bad_token() -> Unauthenticated:
    return Unauthenticated("bad_token", "That token is not valid. POST /v1/players gives a new one.")
