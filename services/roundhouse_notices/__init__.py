"""Players' feeds, and their delivery by webhook and mail."""
