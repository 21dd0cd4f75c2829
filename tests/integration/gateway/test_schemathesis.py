"""Generated requests, well formed and not, to every call: no 5xx, and no answer outside the description.

The platform is this file's own, because the requests leave all sorts behind. It has no mail server, and
every webhook that it is asked for points at a server started here: nothing is looked up or sent elsewhere.
"""

import json
import random
import re
import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

import pytest
import requests
import schemathesis
from google.protobuf import descriptor_pool, message_factory
from hypothesis import HealthCheck, Phase, given, seed, settings

from roundhouse_gateway.api.calls import public_calls
from roundhouse_kernel import json_codec
from roundhouse_kernel.errors import Malformed
from tests.support.gateway.owned_resources import OwnedResources
from tests.support.platform import Platform

OPERATIONS = sorted({(call.binding.http.verb, call.binding.http.path) for call in public_calls()})
JSON = "application/json"
PROTOBUF = "application/x-protobuf"
CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
]
UNHURRIED = settings(
    deadline=None, database=None, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
)


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_):
        pass


@schemathesis.serializer(PROTOBUF)
def as_protobuf(context, value):
    """What fits no message goes as JSON, which is poor protobuf."""
    name = context.case.operation.definition.raw["requestBody"]["content"][PROTOBUF]["x-message"]
    message = message_factory.GetMessageClass(descriptor_pool.Default().FindMessageTypeByName(name))()
    try:
        return json_codec.from_document(value, message).SerializeToString()
    except Malformed:
        return json.dumps(value, default=repr).encode()


def with_values(document, values):
    """A copy in which each of these keys has our value, wherever it had one of the same type."""
    if isinstance(document, list):
        return [with_values(item, values) for item in document]
    if not isinstance(document, dict):
        return document
    return {
        key: values[key] if key in values and type(value) is type(values[key]) else with_values(value, values)
        for key, value in document.items()
    }


def modes(call):
    """A call that takes only free text cannot be sent anything malformed, and the search for it is slow."""
    body = call.get("requestBody", {}).get("content", {}).get(JSON, {}).get("schema", {})
    query = [each["schema"] for each in call["parameters"] if each["in"] == "query"]
    yield schemathesis.GenerationMode.POSITIVE
    if any(each.get("type") != "string" or "enum" in each for each in [*query, body] if each):
        yield schemathesis.GenerationMode.NEGATIVE


class Trial:
    """Each call has a scene of its own, so that resigning or deleting spoils nothing for the next."""

    def __init__(self, url, webhook_url, session):
        self.url, self._webhook_url, self._session = url, webhook_url, session
        self.request_builders = {}
        self.statuses = defaultdict(list)

    def get(self, path):
        return self._session.get(self.url + path).json()

    def send(self, case):
        label = case.operation.label
        if label not in self.request_builders:
            self.request_builders[label] = OwnedResources(self.url, self._webhook_url)
        resources = self.request_builders[label]
        if resources.guest.get("/v1/players/me").is_error:
            resources.guest.close()
            resources = self.request_builders[label] = OwnedResources(self.url, self._webhook_url)
        rng = random.Random(f"{label} {len(self.statuses[label])}")
        if len(self.statuses[label]) % 5 < 4:
            self._make_real(case, resources, rng)
        self._pin_webhook(case)
        headers = {"Authorization": resources.guest.headers["Authorization"]}
        response = case.call(base_url=self.url, session=self._session, headers=headers, timeout=60)
        self.statuses[label].append(response.status_code)
        case.validate_response(response, checks=schemathesis.checks.CHECKS.get_by_names(CHECKS))

    def _make_real(self, case, resources, rng):
        id = resources.id_for(case.path, rng) if "{id}" in case.path else None
        real = {"id": id, "title": "1882", "player": resources.guest.id, "round": 1, "entrant": "e1"}
        case.path_parameters = {
            name: real.get(name, value) for name, value in (case.path_parameters or {}).items()
        }
        if isinstance(case.body, dict):
            case.body = with_values(case.body, resources.names_in(case.path, id))

    def _pin_webhook(self, case):
        case.query = with_values(case.query, {"url": self._webhook_url})
        if isinstance(case.body, dict | list):
            case.body = with_values(case.body, {"url": self._webhook_url})
        elif "webhooks" in case.path and isinstance(case.body, bytes | str):
            case.body = b"no URL"


@pytest.fixture(scope="module")
def trial(tmp_path_factory):
    with (
        # Not an HTTPServer, which looks up its own name.
        ThreadingTCPServer(("127.0.0.1", 0), Receiver) as receiver,
        Platform(tmp_path_factory.mktemp("trial"), ROUNDHOUSE_WEBHOOK_NETWORKS="127.0.0.1") as platform,
        requests.Session() as session,
    ):
        session.trust_env = False
        threading.Thread(target=receiver.serve_forever, daemon=True).start()
        trial = Trial(platform.url, f"http://127.0.0.1:{receiver.server_address[1]}/", session)
        yield trial
        receiver.shutdown()
        for resources in trial.request_builders.values():
            resources.guest.close()


@pytest.fixture(scope="module")
def schema(trial):
    config = schemathesis.Config.from_dict({"generation": {"with-security-parameters": False}})
    return schemathesis.openapi.from_dict(trial.get("/openapi.json"), config=config)


@pytest.mark.parametrize("count", [3, pytest.param(30, marks=pytest.mark.long)])
@pytest.mark.parametrize(("verb", "path"), OPERATIONS)
def test_generated_requests_are_answered_as_described(trial, schema, verb, path, count):
    operation = schema[path][verb]
    before = len(trial.statuses[operation.label])
    body = operation.definition.raw.get("requestBody", {}).get("content", {}).get(JSON, {})
    for example in body.get("examples", {}).values():
        ids = dict.fromkeys(re.findall(r"{(\w+)}", path), "none")
        trial.send(operation.Case(path_parameters=ids, body=example["value"], media_type=JSON))

    for mode in modes(operation.definition.raw):

        @seed(1882)
        @settings(UNHURRIED, max_examples=count)
        @given(operation.as_strategy(generation_mode=mode))
        def send(case):
            trial.send(case)

        send()

    assert {*trial.statuses[operation.label][before:]} - {404}


def test_a_generated_webhook_keeps_no_url_of_its_own():
    body = {"url": "generated", "more": [{"url": ""}, {"url": 5}]}

    assert with_values(body, {"url": "ours"}) == {"url": "ours", "more": [{"url": "ours"}, {"url": 5}]}
