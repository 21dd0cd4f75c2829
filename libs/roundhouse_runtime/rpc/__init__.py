"""gRPC between the platform's own processes. A Refusal raised in a servicer is raised again by `call`."""

from roundhouse_runtime.rpc.client import DEADLINE, Channels, call, reaching_service
from roundhouse_runtime.rpc.protocol import MAX_MESSAGE_BYTES
from roundhouse_runtime.rpc.server import Register, caller_of, serve, serving

__all__ = [
    "DEADLINE",
    "MAX_MESSAGE_BYTES",
    "Channels",
    "Register",
    "call",
    "caller_of",
    "reaching_service",
    "serve",
    "serving",
]
