"""One call to a servicer, by whichever way it came: logged, timed, and failing only with a Refusal."""

import logging
import time
from collections.abc import Awaitable, Callable
from typing import Any

from roundhouse_kernel import errors
from roundhouse_kernel.messages import Refusal
from roundhouse_runtime.telemetry import metrics
from roundhouse_runtime.telemetry.request_context import Work

Servicer = Callable[[Any, Any], Awaitable[object]]

logger = logging.getLogger(__name__)


async def answer(method: str, servicer: Servicer, request: object, context: object, cause: str) -> object:
    name = method.rpartition(".")[2]
    start, outcome = time.perf_counter(), metrics.UNAVAILABLE  # As it stays if the call is cancelled.
    with Work(name, cause):
        try:
            response = await servicer(request, context)
            outcome = metrics.OK
            return response
        except Refusal as refusal:
            if not isinstance(refusal, errors.Unavailable):
                outcome = metrics.FAILED if isinstance(refusal, errors.Bug) else metrics.REFUSED
            raise
        except Exception:
            outcome = metrics.FAILED
            logger.exception("%s failed%s", method, _place(request))
            raise errors.internal_error() from None
        finally:
            metrics.record("call", name, outcome, start)


def _place(request: object) -> str:
    """Only the game is logged, since a request may hold a token or a seed."""
    game = getattr(request, "game", "")
    return f" on game {game!r}" if game else ""
