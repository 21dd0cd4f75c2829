"""Checks a position of 1882, turns it into the router's graph, and finds its best run."""
