"""Games under way: clocks, resigning, and what an organiser may do to a table."""
