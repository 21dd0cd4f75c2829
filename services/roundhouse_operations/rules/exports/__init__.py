"""Games in the export format of 18xx.games: a set-up and a list of actions."""
