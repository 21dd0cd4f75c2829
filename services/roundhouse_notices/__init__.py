"""The notices service: players' notification feeds, and their delivery by webhook and mail."""
