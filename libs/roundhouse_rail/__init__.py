"""What a rail title is (its spec), the state of a game, the fold from events, and track geometry."""
