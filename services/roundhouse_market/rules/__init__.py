"""The market service's rules. Nothing here does I/O."""
