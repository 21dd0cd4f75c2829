"""Bearer tokens. The format is `PLAYER.ID.SECRET`, so finding the account needs no index."""

import hashlib
import secrets
from datetime import UTC, datetime

from roundhouse_kernel.errors import Conflict, NotFound
from roundhouse_kernel.messages import Refusal
from roundhouse_lobby.rules.account import Account
from roundhouse_proto.lobby.v1.account_pb2 import AccountEvent, TokenIssued, TokensRevoked
from roundhouse_proto.player.v1.player_pb2 import Token

MAX_PERSONAL_TOKENS = 50
MAX_SIGN_INS = 20


def digest(secret: str) -> bytes:
    """Hash a long random secret, which needs neither a salt nor a slow hash."""
    return hashlib.sha256(secret.encode()).digest()


def issue(player: str, name: str, *, personal: bool = False, secret: str = "") -> tuple[str, AccountEvent]:
    """Return a token and the event that makes it valid. The same secret gives the same token."""
    secret = secret or secrets.token_urlsafe(32)
    created = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    listed = Token(id=digest(secret)[:6].hex(), name=name, personal=personal, created=created)
    token = f"{player}.{listed.id}.{secret}"
    return token, AccountEvent(token_issued=TokenIssued(hash=digest(token), token=listed))


def is_valid(token: str, account: Account) -> bool:
    wanted = digest(token)
    return any(secrets.compare_digest(wanted, issued.hash) for issued in account.tokens.values())


def add_personal(account: Account, event: AccountEvent) -> list[AccountEvent]:
    if sum(issued.token.personal for issued in account.tokens.values()) >= MAX_PERSONAL_TOKENS:
        raise Refusal(
            "too_many_tokens",
            "You may have {most} personal tokens. Revoke one first.",
            most=MAX_PERSONAL_TOKENS,
        )
    return [event]


def room_for_sign_in(account: Account) -> list[AccountEvent]:
    """Revoke the oldest sign-ins to make room, because a refusal would lock the player out."""
    sign_ins = [key for key, issued in account.tokens.items() if not issued.token.personal]
    return _revoked(sign_ins[: 1 - MAX_SIGN_INS])


def revoke(account: Account, token_id: str) -> list[AccountEvent]:
    if token_id not in account.tokens:
        raise NotFound("unknown_token", "You have no token with that id.")
    if len(account.tokens) == 1 and not account.username:
        raise Conflict("last_token", "A guest cannot get back in without a token. Sign up first.")
    return _revoked([token_id])


def revoke_all(account: Account) -> list[AccountEvent]:
    return _revoked(list(account.tokens))


def _revoked(ids: list[str]) -> list[AccountEvent]:
    return [AccountEvent(tokens_revoked=TokensRevoked(ids=ids))] if ids else []
