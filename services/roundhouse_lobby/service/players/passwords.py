"""Passwords and recovery codes."""

import asyncio
import base64
import re
import secrets
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from roundhouse_eventstore.streams.store import EventStore, translate_redis_errors
from roundhouse_kernel.errors import TooOften, Unavailable
from roundhouse_kernel.messages import Refusal
from roundhouse_lobby.rules.account import Account
from roundhouse_lobby.rules.tokens import digest
from roundhouse_proto.lobby.v1.account_pb2 import AccountEvent, PasswordSet

T = TypeVar("T")

MIN_PASSWORD_LENGTH, MAX_PASSWORD_LENGTH = 10, 256
MAX_GUESSES = 5
LOCKOUT_SECONDS = 300
THREADS = 2
"""Each hash takes 64 MiB."""
MAX_QUEUED_HASHES = 16

_COUNT_GUESS = """
local guesses = redis.call('INCR', KEYS[1])
if guesses == 1 then redis.call('EXPIRE', KEYS[1], ARGV[1]) end
return {guesses, redis.call('TTL', KEYS[1])}
"""


def require_valid_length(password: str) -> None:
    if not MIN_PASSWORD_LENGTH <= len(password) <= MAX_PASSWORD_LENGTH:
        raise Refusal(
            "password_length",
            "A password has {least} to {most} characters.",
            least=MIN_PASSWORD_LENGTH,
            most=MAX_PASSWORD_LENGTH,
        )


def recovers(code: str, account: Account) -> bool:
    return secrets.compare_digest(_code_hash(code), account.password.recovery_hash)


class Passwords:
    def __init__(self, store: EventStore) -> None:
        self._store = store
        self._hasher = PasswordHasher()
        self._threads = ThreadPoolExecutor(THREADS, "argon2")
        self._queue = asyncio.Semaphore(MAX_QUEUED_HASHES)

    async def new(self, password: str) -> tuple[str, AccountEvent]:
        """Return a new recovery code, and the event that sets both the code and the password."""
        require_valid_length(password)
        code = "-".join(re.findall("....", base64.b32encode(secrets.token_bytes(15)).decode()))
        self._require_capacity()
        hashed = await self._in_thread(lambda: self._hasher.hash(_normalised(password)))
        return code, AccountEvent(
            password_set=PasswordSet(password_hash=hashed, recovery_hash=_code_hash(code))
        )

    async def matches(self, password: str, account: Account) -> bool:
        """Check a password. The attempt is counted first, so parallel guesses cannot beat the limit."""
        self._require_capacity()
        await self._count_guess(account.id)
        try:
            await self._in_thread(
                lambda: self._hasher.verify(account.password.password_hash, _normalised(password))
            )
        except VerifyMismatchError:
            return False
        await self.forget_guesses(account.id)
        return True

    async def forget_guesses(self, player: str) -> None:
        with translate_redis_errors():
            await self._store.redis.delete(self._guesses_key(player))

    async def _count_guess(self, player: str) -> None:
        with translate_redis_errors():
            guesses, seconds = await self._store.redis.eval(
                _COUNT_GUESS, 1, self._guesses_key(player), LOCKOUT_SECONDS
            )
        if guesses > MAX_GUESSES:
            raise TooOften(
                "too_many_guesses",
                "Too many wrong passwords. Try again in {seconds} s, or use the recovery code.",
                seconds=seconds,
            )

    def _guesses_key(self, player: str) -> str:
        return self._store.keys.prefixed(f"guesses:{player}")

    def _require_capacity(self) -> None:
        if self._queue.locked():
            raise Unavailable("passwords_busy", "The server is checking too many passwords. Try again.")

    async def _in_thread(self, work: Callable[[], T]) -> T:
        async with self._queue:
            return await asyncio.get_running_loop().run_in_executor(self._threads, work)


def _normalised(password: str) -> str:
    """Normalise the password, because keyboards differ in how they compose accents."""
    return unicodedata.normalize("NFKC", password)


def _code_hash(code: str) -> bytes:
    return digest(re.sub(r"[\s-]", "", code).upper())
