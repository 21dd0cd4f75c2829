"""How operations comes by the best run: from a routing worker, or by its own search."""
