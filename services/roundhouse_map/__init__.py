"""The map service of 1882: tiles, stations, rivers and the rebellion."""
