"""Programmed moves: orders that a player gives in advance, for one stock round."""
