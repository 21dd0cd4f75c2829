"""Moves that a player orders ahead, for one stock round."""
