"""The map service's I/O."""
