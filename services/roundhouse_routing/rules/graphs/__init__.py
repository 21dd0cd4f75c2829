"""Maps that users give as stops and track, in the messages of routes/v1/graph.proto."""
