"""The operations service's I/O: gRPC servicers, storage and background work."""
