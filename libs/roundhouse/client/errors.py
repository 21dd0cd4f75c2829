"""The client's exceptions."""

import httpx

from roundhouse_kernel import json_codec
from roundhouse_kernel.errors import Malformed
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.api.v1.problem_pb2 import Problem


class Refused(Refusal):
    """The gateway refused the request. The exception's text is the problem's `detail`."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.code, "{detail}", detail=problem.detail)
        self.status = problem.status
        self.problem = problem


class Unreachable(ConnectionError):
    """No gateway answers, or it could not serve the request in time."""


def from_response(url: str, response: httpx.Response) -> Refused | Unreachable:
    """The error for a response that does not hold what was asked for."""
    try:
        problem = json_codec.decode(response.content, Problem(), strict=False)
    except Malformed:
        problem = Problem()
    if response.is_success or not problem.code:
        return Unreachable(f"{url} answers {response.status_code}, but not as a Roundhouse gateway.")
    if response.is_server_error:
        return Unreachable(f"The gateway at {url} cannot serve: {problem.detail}")
    return Refused(problem)
