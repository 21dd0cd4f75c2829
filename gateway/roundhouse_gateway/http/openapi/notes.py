"""What the proto says in words. `make proto` gathers it."""

import json
from importlib.resources import files
from typing import Any, Protocol

Json = dict[str, Any]

_GATHERED = files("roundhouse_proto.api.v1")
COMMENTS: dict[str, str] = json.loads(_GATHERED.joinpath("comments.json").read_bytes())
EXAMPLES: Json = json.loads(_GATHERED.joinpath("examples.json").read_bytes())


class Part(Protocol):
    @property
    def full_name(self) -> str: ...


def described(part: Part) -> Json:
    return {"description": COMMENTS[part.full_name]} if part.full_name in COMMENTS else {}
