"""The SQLite or PostgreSQL database to which finished games move. See docs/architecture.md.

`Archive` is the database alone. `EventStore` reads through to it, and its `transfers` move games in and out.
"""

from roundhouse_eventstore.archive.games import Archive, ArchivedGame, ArchivedStream, Row

__all__ = ["Archive", "ArchivedGame", "ArchivedStream", "Row"]
