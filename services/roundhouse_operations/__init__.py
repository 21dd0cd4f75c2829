"""The operations service of the rail titles: set-up, turns, runs, purchases, phases, views and exports."""
