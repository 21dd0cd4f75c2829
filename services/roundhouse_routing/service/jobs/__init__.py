"""Route jobs: files of positions, kept in Redis and sent to the workers a chunk at a time."""
