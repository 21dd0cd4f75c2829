"""The fold of a player's stream."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from roundhouse_eventstore.games.record import TOURNAMENTS
from roundhouse_eventstore.keys import Stream
from roundhouse_eventstore.streams.store import EMPTY, Head
from roundhouse_kernel.errors import Forbidden, Unauthenticated
from roundhouse_proto.lobby.v1.account_pb2 import AccountEvent, BanSet, PasswordSet, TokenIssued

PLACEHOLDER = "Deleted player"
DEPARTURES = "departures"
"""The part of the lobby that sees to the games of a player who is banned, deleted or merged."""
WOKEN_BY_DEPARTURE = (DEPARTURES, TOURNAMENTS)


@dataclass(frozen=True)
class Account:
    """A guest or a player who has signed up. `Account(id)` is somebody who does not exist yet."""

    id: str
    head: Head = EMPTY
    name: str = ""
    username: str = ""
    password: PasswordSet = field(default_factory=PasswordSet, repr=False)
    tokens: Mapping[str, TokenIssued] = field(default_factory=dict, repr=False)
    """By id, oldest first."""
    muted: frozenset[str] = frozenset()
    ban: BanSet = field(default_factory=BanSet)
    wrote_to: frozenset[Stream] = frozenset()
    deleted: bool = False
    made_by: str = ""
    """The tournament that made this guest, if one did."""
    merged_into: str = ""
    """The account that this guest signed in to."""
    guests: tuple[str, ...] = ()
    """Those who began to merge into this account. Their own `merged_into` says whether they did."""

    @property
    def barred(self) -> bool:
        return self.deleted or self.ban.banned

    @property
    def is_guest(self) -> bool:
        """A guest who can still play as one."""
        return bool(self.name) and not (self.username or self.merged_into or self.barred)

    def require_active(self) -> None:
        if self.deleted or self.merged_into:
            raise bad_token()
        if self.ban.banned:
            raise Forbidden(
                "banned", "The operator has banned you. Reason: {reason}", reason=self.ban.reason or "-"
            )

    def after(self, event: AccountEvent, head: Head) -> "Account":
        return replace(self, head=head, **self._changes(event))

    def _changes(self, event: AccountEvent) -> dict[str, Any]:
        match event.WhichOneof("kind"):
            case "guest_registered":
                return {"name": event.guest_registered.name}
            case "signed_up":
                return {"name": event.signed_up.username, "username": event.signed_up.username}
            case "password_set":
                return {"password": event.password_set}
            case "token_issued":
                return {"tokens": {**self.tokens, event.token_issued.token.id: event.token_issued}}
            case "tokens_revoked":
                revoked = set(event.tokens_revoked.ids)
                return {"tokens": {key: token for key, token in self.tokens.items() if key not in revoked}}
            case "mute_set":
                other = {event.mute_set.player}
                return {"muted": self.muted | other if event.mute_set.muted else self.muted - other}
            case "ban_set":
                return {"ban": event.ban_set}
            case "words_left":
                return {"wrote_to": self.wrote_to | {Stream.parse(event.words_left.stream.encode())}}
            case "account_deleted":
                return {"deleted": True, "name": PLACEHOLDER, "tokens": {}}
            case "made_by_tournament":
                return {"made_by": event.made_by_tournament.tournament}
            case "guest_added":
                return {"guests": (*self.guests, event.guest_added.guest)}
            case "merged_into":
                return {"merged_into": event.merged_into.account, "tokens": {}}
        return {}


def bad_token() -> Unauthenticated:
    return Unauthenticated("bad_token", "That token is not valid. POST /v1/players gives a new one.")
