"""Runs one call to a servicer, unary or multiplexed: it is logged and timed, and raises only Refusals."""

import logging
import time
from collections.abc import Awaitable, Callable
from typing import Any

from roundhouse_kernel import errors
from roundhouse_kernel.messages import Refusal
from roundhouse_runtime.telemetry import metrics
from roundhouse_runtime.telemetry.request_context import RequestContext

Servicer = Callable[[Any, Any], Awaitable[object]]

logger = logging.getLogger(__name__)


async def handle_call(
    method: str, servicer: Servicer, request: object, context: object, request_context: str
) -> object:
    name = method.rpartition(".")[2]
    start, outcome = time.perf_counter(), metrics.UNAVAILABLE  # The outcome of a cancelled call.
    with RequestContext(name, request_context):
        try:
            response = await servicer(request, context)
            outcome = metrics.OK
            return response
        except Refusal as refusal:
            if not isinstance(refusal, errors.Unavailable):
                outcome = metrics.FAILED if isinstance(refusal, errors.InternalError) else metrics.REFUSED
            raise
        except Exception:
            outcome = metrics.FAILED
            logger.exception("%s failed%s", method, _describe_game(request))
            raise errors.internal_error() from None
        finally:
            metrics.record("call", name, outcome, start)


def _describe_game(request: object) -> str:
    """Only the game is logged, since a request may hold a token or a seed."""
    game = getattr(request, "game", "")
    return f" on game {game!r}" if game else ""
