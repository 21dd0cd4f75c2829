"""The gRPC server: the public calls, health checks, and their description by reflection."""

from collections.abc import Iterable, Sequence
from typing import Any

import grpc
from google.protobuf.descriptor import FileDescriptor
from google.protobuf.descriptor_pb2 import FileDescriptorProto
from google.protobuf.descriptor_pool import DescriptorPool
from grpc_reflection.v1alpha import reflection, reflection_pb2

from roundhouse_gateway.api.calls import public_calls
from roundhouse_gateway.api.limits import HEAD_SECONDS, MAX_BODY_BYTES, MAX_BODY_BYTES_BY_CALL, MAX_HEAD_BYTES
from roundhouse_gateway.backend import Backend
from roundhouse_gateway.grpc import health
from roundhouse_gateway.grpc.methods import method
from roundhouse_proto.api.v1 import problem_pb2
from roundhouse_runtime.settings import SettingsError

PING_SPACING_MS = 500
"""A client may ping this often, with or without a call. gRPC's own limit is one ping in five minutes."""

OPTIONS = [
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.http2.min_ping_interval_without_data_ms", PING_SPACING_MS),
    ("grpc.max_receive_message_length", max(MAX_BODY_BYTES_BY_CALL.values()) + MAX_BODY_BYTES),
    ("grpc.absolute_max_metadata_size", MAX_HEAD_BYTES),
    ("grpc.max_metadata_size", MAX_HEAD_BYTES),
    ("grpc.server_handshake_timeout_ms", HEAD_SECONDS * 1000),
    ("grpc.so_reuseport", 0),
]


def grpc_server(backend: Backend, listen: str, probe: health.Probe) -> grpc.aio.Server:
    """Returns a server that is bound but not started."""
    # Pings detect a vanished listener, whose streams would otherwise keep counting against its limit.
    pings = [
        ("grpc.keepalive_time_ms", round(backend.stream_timing.heartbeat * 1000)),
        ("grpc.keepalive_timeout_ms", round(backend.stream_timing.stall_timeout * 1000)),
        ("grpc.http2.max_pings_without_data", 0),
    ]
    server = grpc.aio.server(options=[*OPTIONS, *pings])
    calls = public_calls()
    services = dict.fromkeys(call.binding.method.containing_service for call in calls)
    for service in services:
        methods = {
            call.binding.name: method(call, backend)
            for call in calls
            if call.binding.method.containing_service is service
        }
        server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(service.full_name, methods)])
    public = [service.full_name for service in services]
    health.HealthServicer(public, probe).register(server)
    files: list[Any] = [
        health.SERVICE.file,
        *(service.file for service in services),
        problem_pb2.DESCRIPTOR,
        reflection_pb2.DESCRIPTOR,
    ]
    names = [*public, health.SERVICE.full_name, reflection.SERVICE_NAME]
    reflection.enable_server_reflection(names, server, _reflection_pool(files))
    try:
        server.add_insecure_port(listen)
    except RuntimeError:
        raise SettingsError(
            f"Cannot listen at ROUNDHOUSE_GRPC_LISTEN={listen!r}. Is the port taken?"
        ) from None
    return server


def _reflection_pool(public: Sequence[FileDescriptor]) -> DescriptorPool:
    """The public files and their imports, without the internal services that the imports declare."""
    pool = DescriptorPool()
    for file in dict.fromkeys(_with_imports(public)):
        description = FileDescriptorProto.FromString(file.serialized_pb)
        if file not in public:
            description.ClearField("service")
        pool.Add(description)
    return pool


def _with_imports(files: Iterable[FileDescriptor]) -> Iterable[FileDescriptor]:
    for file in files:
        yield from _with_imports(file.dependencies)
        yield file
