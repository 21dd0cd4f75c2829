"""Import and export in the format of 18xx.games: a set-up and a list of actions."""
