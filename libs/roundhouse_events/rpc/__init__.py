"""gRPC between the platform's own processes. A Refusal raised in a servicer is raised again by `call`."""

from roundhouse_events.rpc.calling import DEADLINE, Channels, call, reaching_service
from roundhouse_events.rpc.server import Register, caller_of, serve, serving
from roundhouse_events.rpc.terms import LARGEST_MESSAGE

__all__ = [
    "DEADLINE",
    "LARGEST_MESSAGE",
    "Channels",
    "Register",
    "call",
    "caller_of",
    "reaching_service",
    "serve",
    "serving",
]
