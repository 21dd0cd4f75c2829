"""Maps that users give as hexes, tiles and tokens, in the messages of routes/v1/hexes.proto."""
