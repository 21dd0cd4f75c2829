"""Converts refusals to the RFC 9457 problems that the public API returns."""

from collections.abc import Sequence
from http import HTTPStatus

from roundhouse_kernel import errors
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.api.v1.problem_pb2 import Problem


class TooLarge(Refusal):
    """The request is past a limit on size."""


class HeadTooLarge(Refusal):
    """The URL and headers are past their limit."""


class TooSlow(Refusal):
    """The request did not arrive in time."""


class WrongMethod(Refusal):
    """The path exists, but not with this method."""


HTTP_STATUSES: dict[type[Refusal], HTTPStatus] = {
    errors.Malformed: HTTPStatus.BAD_REQUEST,
    errors.Unauthenticated: HTTPStatus.UNAUTHORIZED,
    errors.Forbidden: HTTPStatus.FORBIDDEN,
    errors.NotFound: HTTPStatus.NOT_FOUND,
    WrongMethod: HTTPStatus.METHOD_NOT_ALLOWED,
    TooSlow: HTTPStatus.REQUEST_TIMEOUT,
    errors.Conflict: HTTPStatus.CONFLICT,
    TooLarge: HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    errors.TooOften: HTTPStatus.TOO_MANY_REQUESTS,
    HeadTooLarge: HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE,
    errors.InternalError: HTTPStatus.INTERNAL_SERVER_ERROR,
    errors.Unavailable: HTTPStatus.SERVICE_UNAVAILABLE,
    Refusal: HTTPStatus.UNPROCESSABLE_ENTITY,
}


class RefusalWithNames(Exception):
    """A refusal whose message refers to seats, with the players' names for them."""

    def __init__(self, refusal: Refusal, names: Sequence[str]) -> None:
        self.refusal = refusal
        self.names = names


def retry_after(details: Problem) -> dict[str, str]:
    """For a 429, a Retry-After header with the wait that its message states."""
    if details.status != HTTPStatus.TOO_MANY_REQUESTS:
        return {}
    waits = (argument.number for argument in details.phrase.arguments if argument.name == "seconds")
    return {"retry-after": str(next(waits, 1))}


def problem(error: Refusal | RefusalWithNames) -> Problem:
    refusal, names = (error, ()) if isinstance(error, Refusal) else (error.refusal, error.names)
    status = next(status for kind, status in HTTP_STATUSES.items() if isinstance(refusal, kind))
    return Problem(
        type="about:blank",
        title=status.phrase,
        status=status,
        code=refusal.code,
        detail=refusal.words.english(names),
        phrase=refusal.words.phrase(),
    )
