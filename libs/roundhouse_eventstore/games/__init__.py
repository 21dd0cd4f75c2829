"""Games as streams: all that the platform knows of a game without its title's rules."""
