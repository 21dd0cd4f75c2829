"""The lobby service's rules. Nothing here does I/O."""
