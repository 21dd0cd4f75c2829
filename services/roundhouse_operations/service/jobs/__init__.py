"""Route jobs: files of positions, kept in Redis and handed to the workers a chunk at a time."""
