"""Streams on Redis, and games as streams. docs/storage.md describes what is stored."""
