"""Sharing a process between callers, and keeping expensive work out of live games' way."""
