"""Roundhouse as a library."""
