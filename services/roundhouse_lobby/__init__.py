"""Players, and the games that they sit down to."""
