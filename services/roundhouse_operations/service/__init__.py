"""The operations service's I/O."""
