"""The limits, metadata keys and status codes that client and server share."""

import grpc

from roundhouse_kernel import errors
from roundhouse_kernel.messages import Refusal

MAX_MESSAGE_BYTES = 32 * 2**20
"""Large enough for a whole imported game."""
TLS_NAME = "roundhouse"
"""The name in every service's certificate, since replicas have no stable address."""

CALLER_HEADER = "roundhouse-caller"
CONTEXT_HEADER = "roundhouse-cause"
SECRET_HEADER = "roundhouse-secret"
REFUSAL_TRAILER = "roundhouse-refusal-bin"
REFUSAL_TYPES: dict[grpc.StatusCode, type[Refusal]] = {
    grpc.StatusCode.INVALID_ARGUMENT: errors.Malformed,
    grpc.StatusCode.UNAUTHENTICATED: errors.Unauthenticated,
    grpc.StatusCode.PERMISSION_DENIED: errors.Forbidden,
    grpc.StatusCode.NOT_FOUND: errors.NotFound,
    grpc.StatusCode.ABORTED: errors.Conflict,
    grpc.StatusCode.RESOURCE_EXHAUSTED: errors.TooOften,
    grpc.StatusCode.UNAVAILABLE: errors.Unavailable,
    grpc.StatusCode.INTERNAL: errors.InternalError,
    grpc.StatusCode.FAILED_PRECONDITION: Refusal,
}


def status_of(refusal: Refusal) -> grpc.StatusCode:
    return next(status for status, kind in REFUSAL_TYPES.items() if isinstance(refusal, kind))
