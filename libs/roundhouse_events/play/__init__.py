"""What a title gives the platform, and how its rules are run. Nothing here does I/O."""
