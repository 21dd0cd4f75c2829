"""From a position of 1882, through a checked graph, to its best run."""
