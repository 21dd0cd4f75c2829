"""The thin gRPC servicers around a title's rules. They know no title."""

from roundhouse_eventstore.servicers.host import Service

__all__ = ["Service"]
