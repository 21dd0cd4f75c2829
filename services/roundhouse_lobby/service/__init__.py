"""The lobby service's I/O: gRPC servicers, storage and background work."""
