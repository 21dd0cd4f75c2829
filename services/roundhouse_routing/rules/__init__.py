"""The parts of the route service that do no I/O."""
