"""Where games go once they are over: SQLite or PostgreSQL. docs/architecture.md describes it.

`Archive` is the database alone. `Store` reads through to it, and `Store.transfers` moves games in and out.
"""

from roundhouse_eventstore.archive.games import Archive, ArchivedGame, ArchivedStream, Row

__all__ = ["Archive", "ArchivedGame", "ArchivedStream", "Row"]
