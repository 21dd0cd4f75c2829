"""1882's components as data, its track geometry, and the fold from events to a read-only state."""
