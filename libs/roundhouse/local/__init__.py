"""The whole platform on one machine: what `roundhouse up` starts, watches and stops."""
