"""The rules of tournaments and ratings. Pure: requests and the time decide events, which evolve the state."""
