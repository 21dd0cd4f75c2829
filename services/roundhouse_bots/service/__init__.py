"""Schedules and plays bots' turns. Their strategies are in `roundhouse.bots`."""
