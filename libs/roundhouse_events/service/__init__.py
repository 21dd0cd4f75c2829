"""The thin gRPC servicers around a title's rules. They know no title."""

from roundhouse_events.service.host import Service

__all__ = ["Service"]
