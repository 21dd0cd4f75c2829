"""The tournaments service: self-running tournaments, and ratings."""
