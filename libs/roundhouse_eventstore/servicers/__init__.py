"""The gRPC servicers that serve any title's rules from the event store."""

from roundhouse_eventstore.servicers.host import RulesService

__all__ = ["RulesService"]
