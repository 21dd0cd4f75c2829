"""Administers games in progress: time-outs, resignations and the tournament director's commands."""
