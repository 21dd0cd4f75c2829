"""The protos' comments and examples, which `make proto` extracts."""

import json
from importlib.resources import files
from typing import Any

from google.protobuf.descriptor import Descriptor, FieldDescriptor, ServiceDescriptor

Json = dict[str, Any]

_GENERATED = files("roundhouse_proto.api.v1")
COMMENTS: dict[str, str] = json.loads(_GENERATED.joinpath("comments.json").read_bytes())
EXAMPLES: Json = json.loads(_GENERATED.joinpath("examples.json").read_bytes())


def described(part: Descriptor | FieldDescriptor | ServiceDescriptor) -> Json:
    return {"description": COMMENTS[part.full_name]} if part.full_name in COMMENTS else {}
