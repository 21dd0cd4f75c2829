"""Checks a position, turns it into the router's graph, and finds its best run."""
