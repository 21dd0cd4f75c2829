"""Tournaments that run themselves, and ratings."""
