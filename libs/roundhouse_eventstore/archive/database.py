"""The archive's connections and schema. Queries run in their own thread pool, so an outage is contained."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib.resources import files
from queue import Empty, SimpleQueue
from typing import TypeVar

from roundhouse_eventstore.archive.drivers import TIMEOUT, SqlConnection, driver_for
from roundhouse_eventstore.formats import require_known
from roundhouse_kernel.errors import Unavailable

T = TypeVar("T")

SCHEMA = 1
POOL_SIZE = 4

logger = logging.getLogger(__name__)


class Database:
    """A small connection pool that connects on first use, and reconnects after an outage."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._driver = driver_for(url)
        self._failures = self._driver.failures()
        self._threads = ThreadPoolExecutor(POOL_SIZE, "archive")
        self._idle: SimpleQueue[SqlConnection] = SimpleQueue()
        self._down = False

    async def read(self, work: Callable[[SqlConnection], T]) -> T:
        """Runs `work` on a consistent snapshot."""
        return await self._run(self._driver.begin_reading, work)

    async def write(self, work: Callable[[SqlConnection], T]) -> T:
        """Runs `work` in one transaction. It may be retried, so it must be idempotent."""
        return await self._run(self._driver.begin_writing, work)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        while not self._idle.empty():
            self._idle.get().close()

    async def _run(self, begin: str, work: Callable[[SqlConnection], T]) -> T:
        try:
            async with asyncio.timeout(TIMEOUT):
                result = await asyncio.wrap_future(self._threads.submit(self._attempt, begin, work))
        except self._failures as error:
            if not self._down:
                logger.warning("The archive is unreachable: %s", str(error) or "no answer in time")
            self._down = True
            raise Unavailable(
                "archive_unavailable", "The server cannot reach its archive of finished games. Try again."
            ) from error
        self._down = False
        return result

    def _attempt(self, begin: str, work: Callable[[SqlConnection], T]) -> T:
        # An idle connection may have outlived its server, so a failure on one is retried on a new one.
        with suppress(Empty, *self._failures):
            return self._transact(self._idle.get_nowait(), begin, work)
        return self._transact(self._driver(self._url), begin, work, fresh=True)

    def _transact(
        self, connection: SqlConnection, begin: str, work: Callable[[SqlConnection], T], fresh: bool = False
    ) -> T:
        try:
            if fresh:
                self._create_schema(connection)
            connection.execute(begin)
            # Checked in every transaction, as a newer server may have upgraded the schema.
            if not (versions := connection.execute("SELECT version FROM archive_schema")):
                raise OSError("the archive's tables were emptied")
            require_known(versions[0][0], SCHEMA)
            result = work(connection)
            connection.execute("COMMIT")
        except BaseException:
            connection.close()
            raise
        self._idle.put(connection)
        return result

    def _create_schema(self, connection: SqlConnection) -> None:
        """Also adds the watermarks' table to an older archive. Older servers ignore that table."""
        driver = self._driver
        if self._has_schema(connection):
            return
        connection.execute(driver.begin_writing)
        connection.execute(driver.lock_schema)
        if not connection.execute(driver.find_table, ["archive_schema"]):
            schema = files(__package__).joinpath("schema.sql").read_text()
            for statement in schema.split(";"):
                connection.execute(
                    statement.replace("NAME", driver.name_type).replace("BYTES", driver.bytes_type)
                )
        if not (versions := connection.execute("SELECT version FROM archive_schema")):
            connection.execute("INSERT INTO archive_schema VALUES (?)", [SCHEMA])
        require_known(versions[0][0] if versions else SCHEMA, SCHEMA)
        connection.execute(
            "CREATE TABLE IF NOT EXISTS redis_watermarks (part INTEGER PRIMARY KEY, appends BIGINT NOT NULL)"
        )
        connection.execute("COMMIT")

    def _has_schema(self, connection: SqlConnection) -> bool:
        tables = "archive_schema", "redis_watermarks"
        return all(connection.execute(self._driver.find_table, [table]) for table in tables) and bool(
            connection.execute("SELECT 1 FROM archive_schema")
        )
