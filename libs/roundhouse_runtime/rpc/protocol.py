"""What both ends of a call agree on."""

import grpc

from roundhouse_kernel import errors
from roundhouse_kernel.messages import Refusal

LARGEST_MESSAGE = 32 * 2**20
"""An imported game travels whole."""
TLS_NAME = "roundhouse"
"""What every service's certificate names, since replicas have no lasting address."""

CALLER = "roundhouse-caller"
CAUSE = "roundhouse-cause"
SECRET = "roundhouse-secret"
TRAILER = "roundhouse-refusal-bin"
KINDS: dict[grpc.StatusCode, type[Refusal]] = {
    grpc.StatusCode.INVALID_ARGUMENT: errors.Malformed,
    grpc.StatusCode.UNAUTHENTICATED: errors.Unauthenticated,
    grpc.StatusCode.PERMISSION_DENIED: errors.Forbidden,
    grpc.StatusCode.NOT_FOUND: errors.NotFound,
    grpc.StatusCode.ABORTED: errors.Conflict,
    grpc.StatusCode.RESOURCE_EXHAUSTED: errors.TooOften,
    grpc.StatusCode.UNAVAILABLE: errors.Unavailable,
    grpc.StatusCode.INTERNAL: errors.Bug,
    grpc.StatusCode.FAILED_PRECONDITION: Refusal,
}


def status_of(refusal: Refusal) -> grpc.StatusCode:
    return next(status for status, kind in KINDS.items() if isinstance(refusal, kind))
