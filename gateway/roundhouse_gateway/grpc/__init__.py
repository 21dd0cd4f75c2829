"""The public API over gRPC, with the same handlers as over HTTP."""
