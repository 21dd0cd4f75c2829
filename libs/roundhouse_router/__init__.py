"""The exact route optimiser. It knows graphs and trains, and no game."""
