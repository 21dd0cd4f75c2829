"""Shikoku 1889."""
