"""1882's map: tiles, stations, rivers and the rebellion."""
