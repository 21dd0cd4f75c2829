"""Player ratings, computed from rated games."""
