"""Generates the module that pairs each public request with its response, for the client's type hints."""

from collections.abc import Iterable

from google.protobuf.descriptor_pb2 import FileDescriptorProto

HEAD = '''"""The request and the answer of every public call. Generated from proto/: do not edit."""

from collections.abc import AsyncGenerator, Coroutine, Generator
from typing import Any, Protocol, overload

'''
# For each protocol: whether its calls stream, and the template of their return type.
PROTOCOLS = {
    "Call": (False, "{}"),
    "AsyncCall": (False, "Coroutine[Any, Any, {}]"),
    "Stream": (True, "Generator[{}, None, None]"),
    "AsyncStream": (True, "AsyncGenerator[{}, None]"),
}


def typed_calls(files: Iterable[FileDescriptorProto]) -> bytes:
    imports, calls = [], []
    for file in sorted(files, key=lambda file: file.name):
        module = file.name.removesuffix(".proto").replace("/", ".") + "_pb2"
        for method in (method for service in file.service for method in service.method):
            names = [name.rpartition(".")[2] for name in (method.input_type, method.output_type)]
            imports += [f"from {module} import {name} as {name}\n" for name in names]
            calls.append((method.server_streaming, *names))
    text = HEAD + "".join(imports)
    for protocol, (streams, shape) in PROTOCOLS.items():
        signatures = [
            f"    def __call__(self, request: {request}, /) -> {shape.format(response)}: ...\n"
            for streaming, request, response in calls
            if streaming == streams
        ]
        decorator = "    @overload\n" if len(signatures) > 1 else ""
        text += f"\n\nclass {protocol}(Protocol):\n" + "".join(decorator + line for line in signatures)
    return text.encode()
