"""Players, each a stream of their own."""

import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace

from roundhouse_events.codec import shown
from roundhouse_events.errors import Unauthenticated
from roundhouse_events.log.cache import FoldCache
from roundhouse_events.log.keys import Stream
from roundhouse_events.log.receipts import new_id
from roundhouse_events.log.store import Store, Stored
from roundhouse_events.play.words import Refusal
from roundhouse_lobby.names import checked_name
from roundhouse_proto.lobby.v1.account_pb2 import AccountEvent, GuestRegistered, TokenIssued

KEPT_ACCOUNTS = 10_000


@dataclass(frozen=True)
class Account:
    id: str
    name: str = ""
    token_hashes: frozenset[bytes] = frozenset()

    def after(self, event: AccountEvent) -> "Account":
        match event.WhichOneof("kind"):
            case "guest_registered":
                return replace(self, name=event.guest_registered.name)
            case "token_issued":
                return replace(self, token_hashes=self.token_hashes | {event.token_issued.hash})
        return self


class Accounts:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._accounts = FoldCache(store, _fold, KEPT_ACCOUNTS)

    async def register_guest(self, name: str) -> tuple[Account, str]:
        """The account and its token. A token starts with its player's id, so it needs no index."""
        account = Account(new_id(), checked_name(name))
        token = f"{account.id}.{secrets.token_urlsafe(32)}"
        events = [
            AccountEvent(guest_registered=GuestRegistered(name=account.name)),
            AccountEvent(token_issued=TokenIssued(hash=_hash(token))),
        ]
        await self._store.append(_stream(account.id), events)
        return account, token

    async def authenticate(self, token: str) -> Account:
        account = await self._accounts.get(_stream(token.partition(".")[0]))
        if account is None or _hash(token) not in account.token_hashes:
            raise Unauthenticated("bad_token", "That token is not valid. POST /v1/players gives a new one.")
        return account

    async def get(self, player: str) -> Account:
        account = await self._accounts.get(_stream(player))
        if account is None:
            raise Refusal("unknown_player", "There is no player {id}.", id=repr(shown(player)))
        return account


def _stream(player: str) -> Stream:
    return Stream("account", player)


def _hash(token: str) -> bytes:
    """A token has 256 random bits, so it needs no salt and no slow hash."""
    return hashlib.sha256(token.encode()).digest()


def _fold(stream: Stream, account: Account | None, entries: Sequence[Stored]) -> Account:
    account = account or Account(stream.id)
    for _, body in entries:
        account = account.after(AccountEvent.FromString(body))
    return account
