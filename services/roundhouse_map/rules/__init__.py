"""The map service's rules. Nothing here does I/O."""
