"""How a tournament runs. Pure: requests and the time decide events, and events evolve the state."""
