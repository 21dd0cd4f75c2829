"""The map service of the rail titles: tiles and stations."""
