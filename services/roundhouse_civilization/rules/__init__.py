"""The civilization service's rules. Nothing here does I/O."""
