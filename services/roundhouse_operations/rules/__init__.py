"""The operations service's rules. Nothing here does I/O."""
