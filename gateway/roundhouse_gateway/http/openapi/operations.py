"""One call as an OpenAPI operation."""

import json
from http import HTTPStatus

from google.protobuf.descriptor import Descriptor, FieldDescriptor

from roundhouse_gateway.http.negotiation import PROTOBUF
from roundhouse_gateway.http.openapi import conventions, examples
from roundhouse_gateway.http.openapi.comments import COMMENTS, EXAMPLES, Json, described
from roundhouse_gateway.http.openapi.schemas import SchemaBuilder
from roundhouse_kernel import json_codec
from roundhouse_proto.base.v1.http_pb2 import AUTH_OPTIONAL, AUTH_REQUIRED
from roundhouse_runtime.http_binding import Binding

JSON = "application/json"
SECURITY: dict[int, list[Json]] = {AUTH_OPTIONAL: [{}, {"token": []}], AUTH_REQUIRED: [{"token": []}]}


class OperationBuilder:
    def __init__(self, requests: SchemaBuilder, responses: SchemaBuilder) -> None:
        self._requests = requests
        self._responses = responses

    def operation(self, call: Binding) -> Json:
        comment = COMMENTS.get(call.method.full_name, "")
        operation = {
            "operationId": call.name,
            "tags": [call.method.containing_service.name],
            "summary": comment.partition("\n")[0],
            "description": f"{comment}\n\n{conventions.STREAMING}" if call.streams else comment,
            "security": SECURITY.get(call.http.auth, []),
            "parameters": [
                *(self._parameter("path", field.name, field) for field in call.path),
                *(self._parameter("query", field.name, field) for field in call.query),
                *(self._parameter("header", header, field) for header, field in call.headers.items()),
                *conventions.parameters(call),
            ],
            "responses": dict(sorted((self._successes(call) | conventions.responses(call)).items())),
        }
        if call.body or call.body_fields:
            needed = bool(call.body) or any(map(json_codec.is_required, call.body_fields))
            operation["requestBody"] = {"required": needed, "content": self._body(call)}
        return operation

    def _parameter(self, place: str, name: str, field: FieldDescriptor) -> Json:
        schema = self._requests.field(field)
        return {"name": name, "in": place, "required": place == "path", "schema": schema} | described(field)

    def _body(self, call: Binding) -> Json:
        if call.body is None:
            message, fields = call.method.input_type, call.body_fields
            schema = self._requests.object(fields)
        elif call.body.message_type is not None:
            message = call.body.message_type
            schema, fields = self._requests.message(message), tuple(message.fields)
        else:
            return _file(call.body, JSON, {"type": ["object", "array"], "items": {}})
        named = {name: {"value": value} for name, value in examples.requests(message, fields).items()}
        return {JSON: {"schema": schema, "examples": named}, PROTOBUF: _protobuf(schema, message)}

    def _successes(self, call: Binding) -> Json:
        status = HTTPStatus(call.status)
        content = self._response_content(call)
        # Redoc does not show `x-message`, so the description names the message too.
        body = f" The body is a `{content[PROTOBUF]['x-message']}`." if PROTOBUF in content else ""
        response: Json = {"description": f"{status.phrase}.{body}", "content": content}
        if call.http.verb == "GET":
            response["headers"] = conventions.ETAG_HEADER
        if not call.accepted_when:
            return {str(status.value): response}
        pending = self._response_content(call)
        pending[JSON]["example"] = pending[JSON]["example"] | {call.accepted_when: True}
        return {str(status.value): response, "202": {"description": conventions.ACCEPTED, "content": pending}}

    def _response_content(self, call: Binding) -> Json:
        whole = call.response_body
        if whole is not None and whole.message_type is None:
            media = call.http.media_type
            return _file(whole, media or JSON, {"type": "string" if media else "object"})
        message = whole.message_type if whole else call.method.output_type
        assert message is not None
        schema, example = self._responses.message(message), examples.response(message)
        if call.streams:
            event = f"id: {example.get('version', 1)}\ndata: {json.dumps(example)}\n\n"
            return {"text/event-stream": {"schema": {"type": "string"}, "x-data": schema, "example": event}}
        return {JSON: {"schema": schema, "example": example}, PROTOBUF: _protobuf(schema, message)}


def _protobuf(schema: Json, message: Descriptor) -> Json:
    """Reuses the JSON schema, so that a generated client has one type for both encodings."""
    return {"schema": schema, "x-message": message.full_name}


def _file(field: FieldDescriptor, media: str, schema: Json) -> Json:
    """A file is sent unchanged. Its schema allows any key, or generators would type it as empty."""
    keys = {} if schema["type"] == "string" else {"additionalProperties": True}
    example = {"example": EXAMPLES[field.full_name]} if field.full_name in EXAMPLES else {}
    return {media: {"schema": schema | keys | described(field), **example}}
