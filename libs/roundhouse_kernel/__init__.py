"""What a game is: the rules protocol, refusals, messages and random draws. Nothing here does I/O."""
