"""The request id and trace of the current work. They cross processes as text: the id, then any trace."""

import re
from contextvars import ContextVar
from random import getrandbits
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from roundhouse_runtime.telemetry.traces import Traces

request_id: ContextVar[str] = ContextVar("request_id", default="")
traces: "Traces | None" = None
"""Set at start-up if tracing is on. OpenTelemetry is slow to import, so it is otherwise left out."""

_is_id = re.compile(r"[A-Za-z0-9._-]{1,64}").fullmatch


def current_context() -> str:
    """The current context as text, for another process to continue from."""
    return f"{request_id.get()} {traces.parent()}" if traces else request_id.get()


def flush() -> None:
    """Exports pending spans, for a process that will exit without running Python's exit handlers."""
    if traces:
        traces.flush()


class RequestContext:
    """A block that logs under a request's id and is a span of its trace. An invalid id is replaced."""

    __slots__ = ("_span", "_token", "id")

    def __init__(self, name: str, context: str, *, queued: bool = False) -> None:
        given, _, parent = context.partition(" ")
        self.id = given if _is_id(given) else f"{getrandbits(64):016x}"
        self._span = traces.span(name, parent, self.id, queued) if traces else None

    @classmethod
    def for_client(cls, name: str, given_id: str) -> "RequestContext":
        """A client may choose the request id, but not the trace, which would let it force sampling."""
        return cls(name, "" if " " in given_id else given_id)

    def __enter__(self) -> "RequestContext":
        self._token = request_id.set(self.id)
        if self._span:
            self._span.__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        if self._span:
            self._span.__exit__(None, None, None)  # An exception may quote the request, so none is recorded.
        request_id.reset(self._token)
