"""The gRPC servicers of the route service, and their storage."""
