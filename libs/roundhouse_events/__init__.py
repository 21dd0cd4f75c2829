"""The log on Redis streams, and the runtime that every service shares."""
