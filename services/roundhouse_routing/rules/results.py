"""A worker's `Result`: an answer of any kind, or the refusal in its place."""

from typing import Any

from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.wire import read_refusal
from roundhouse_proto.routes.v1.jobs_pb2 import PositionError, Result
from roundhouse_proto.service.v1 import common_pb2
from roundhouse_routing.rules.kinds import MapKind


def map_result(kind: MapKind, given: object, seconds: float) -> Result:
    try:
        return Result(**{kind.result_field: kind.search(given).solve(seconds)})
    except Refusal as refusal:
        return Result(error=position_error(refusal))


def position_error(refusal: Refusal) -> PositionError:
    return PositionError(code=refusal.code, detail=str(refusal), phrase=refusal.words.phrase())


def answer_of(result: Result) -> Any:
    """The answer's message, or raises the refusal."""
    if not result.HasField("error"):
        return getattr(result, str(result.WhichOneof("outcome")))
    error = result.error
    # The sentence is already filled in, so it serves as a template with no placeholders.
    template = error.detail.replace("{", "{{").replace("}", "}}")
    raise read_refusal(
        common_pb2.Refusal(code=error.code, template=template, arguments=error.phrase.arguments)
    )
