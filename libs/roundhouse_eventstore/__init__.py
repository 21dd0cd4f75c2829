"""Event streams in Redis, their archive, and games as streams. See docs/architecture.md."""
