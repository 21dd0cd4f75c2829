"""OpenTelemetry, imported only when an endpoint is set. A span holds nothing of a request's content."""

import os
from contextlib import AbstractContextManager

from opentelemetry import trace
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import SERVICE_NAME, Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

EXPORT_SECONDS = 2
"""An unreachable collector delays a process's exit by this much at most."""

_W3C = TraceContextTextMapPropagator()


class Traces:
    def __init__(self, part: str) -> None:
        name = os.environ.get("OTEL_SERVICE_NAME") or f"roundhouse-{part}"
        self._provider = TracerProvider(resource=Resource.create({SERVICE_NAME: name}))
        timeout = None if "OTEL_EXPORTER_OTLP_TIMEOUT" in os.environ else EXPORT_SECONDS
        self._provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter(timeout=timeout)))
        self._tracer = self._provider.get_tracer("roundhouse")

    def span(self, name: str, parent: str, request_id: str, queued: bool) -> AbstractContextManager[object]:
        """`parent` is a W3C `traceparent`. Without a good one, the span starts a trace."""
        within = _W3C.extract({"traceparent": parent})
        kind = trace.SpanKind.CONSUMER if queued else trace.SpanKind.SERVER
        return self._tracer.start_as_current_span(name, within, kind, {"roundhouse.request_id": request_id})

    def note(self, outcome: str, failed: bool, name: str = "") -> None:
        """Records the current span's outcome, and its name if that was not known at first."""
        span = trace.get_current_span()
        span.set_attribute("roundhouse.outcome", outcome)
        if failed:
            span.set_status(trace.StatusCode.ERROR)
        if name:
            span.update_name(name)

    def parent(self) -> str:
        carrier: dict[str, str] = {}
        _W3C.inject(carrier)
        return carrier.get("traceparent", "")

    def flush(self) -> None:
        self._provider.force_flush(EXPORT_SECONDS * 1000)
