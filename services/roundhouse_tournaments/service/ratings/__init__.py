"""Stores rated games, and serves leaderboards and rating histories."""
