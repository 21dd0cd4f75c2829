"""The operations service of 1882: set-up, operating order, runs, purchases, phases, views and exports."""
