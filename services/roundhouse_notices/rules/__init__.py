"""The notices service's rules. Nothing here does I/O."""
