"""The entry point that every process of the platform shares."""

import asyncio
import faulthandler
import gc
import logging
import os
import sys
import threading
from collections.abc import Callable, Coroutine
from typing import Any

import uvloop

from roundhouse_runtime.settings import Settings, SettingsError, unknown_variable_warnings
from roundhouse_runtime.telemetry import probes, request_context
from roundhouse_runtime.telemetry.logs import start_logging
from roundhouse_runtime.telemetry.watchdog import watchdog

GC_THRESHOLDS = 20_000, 5, 5
"""With Python's defaults, many concurrent calls or listeners keep triggering the garbage collector."""


def run(main: Callable[[Settings], Coroutine[Any, Any, None] | None]) -> None:
    """Call `main`, plain or async, with the environment's settings. A bad setting exits with its message."""
    faulthandler.enable()  # A native crash would otherwise leave nothing in the log.
    try:
        settings = Settings.from_environment()
        _start_telemetry(settings)
        gc.freeze()
        gc.set_threshold(*GC_THRESHOLDS)
        work = main(settings)
        if asyncio.iscoroutine(work):
            watchdog.start(with_children=True)
            uvloop.run(watchdog.watching(work))
    except SettingsError as error:
        sys.exit("\n".join([str(error), *unknown_variable_warnings(os.environ)]))


def _start_telemetry(settings: Settings) -> None:
    part = (sys.modules["__main__"].__package__ or "roundhouse").removeprefix("roundhouse_")
    start_logging(part, settings)
    for warning in unknown_variable_warnings(os.environ):
        logging.getLogger(__name__).warning(warning)
    if settings.metrics_listen:
        probes.serve_probes(settings.metrics_listen)
    if os.environ.get("OTEL_EXPORTER_OTLP_ENDPOINT") or os.environ.get("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT"):
        from roundhouse_runtime.telemetry.traces import Traces

        request_context.traces = Traces(part)


def start_vital_thread(name: str, work: Callable[[], object]) -> None:
    """If the thread fails, the process exits and is restarted, instead of living on without it."""

    def guarded() -> None:
        try:
            work()
        except Exception:
            logging.getLogger(__name__).exception("The %s thread failed", name)
            # An orderly exit would wait for tasks that depend on this thread.
            os._exit(1)

    threading.Thread(target=guarded, name=name, daemon=True).start()
