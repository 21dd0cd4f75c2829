"""Shares a process fairly between callers, and keeps expensive work from delaying live games."""
