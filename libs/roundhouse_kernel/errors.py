"""The platform's kinds of refusal. A plain Refusal is against the rules (422 over HTTP).

Each keeps its kind, code and message when it crosses a gRPC call.
"""

from roundhouse_kernel.messages import Refusal


class Malformed(Refusal):
    """The request makes no sense, whatever the state (400)."""


class Unauthenticated(Refusal):
    """The caller is not known (401)."""


class Forbidden(Refusal):
    """The caller may not do this (403)."""


class NotFound(Refusal):
    """No such thing exists (404)."""


class Conflict(Refusal):
    """The request does not fit the current version or state (409)."""


class TooOften(Refusal):
    """The caller must wait before trying again (429)."""


class Unavailable(Refusal):
    """A part of the platform is unreachable, so a write may or may not have happened (503)."""


class InternalError(Refusal):
    """The server is at fault (500)."""


def internal_error() -> InternalError:
    """The message omits the cause, which may hold a game's secrets."""
    return InternalError("internal_error", "The server failed on this request, and has logged why.")


def service_unavailable() -> Unavailable:
    return Unavailable("service_unavailable", "A part of the server is not answering. Try again.")


def player_has_moved() -> Refusal:
    return Refusal("player_has_moved", "That player has moved, and so is not absent.")


def title_not_installed(title: str) -> Unavailable:
    return Unavailable(
        "title_not_installed", "This part of the server lacks the title {title}. Install it.", title=title
    )


def empty_move() -> Malformed:
    return Malformed("empty_move", "The request holds no move.")
