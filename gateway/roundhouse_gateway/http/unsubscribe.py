"""The link at the foot of each mail. Mail scanners open links, so only a POST acts (RFC 8058)."""

from collections.abc import Sequence

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from roundhouse_gateway.api.calls import PublicCall
from roundhouse_gateway.backend import Backend
from roundhouse_gateway.http.incoming import origin
from roundhouse_gateway.http.responses import failure
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.api.v1.mail_pb2 import UnsubscribeRequest
from roundhouse_proto.api.v1.players_pb2 import Player

_PAGE = """<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Turn notices</title>
<h1>Turn notices</h1>
{}
</html>
"""
_ASK = '<form method="post"><button>Stop these mails and forget my address</button></form>'
_DONE = "<p>Your address is forgotten, and gets no more turn notices.</p>"
_HEADERS = {
    "cache-control": "no-store",
    "referrer-policy": "no-referrer",
    "content-security-policy": "default-src 'none'; frame-ancestors 'none'",
}


def unsubscribe_route(calls: Sequence[PublicCall], backend: Backend) -> Route:
    [call] = (call for call in calls if call.binding.name == "Unsubscribe")

    async def page(request: Request) -> Response:
        if request.method != "POST":
            return HTMLResponse(_PAGE.format(_ASK), headers=_HEADERS)
        try:
            await backend.limiter.admit(call.binding, None, *origin(request.scope))
            await call.handle(backend, UnsubscribeRequest(key=request.path_params["key"]), Player())
        except Refusal as refusal:
            return failure(refusal)
        return HTMLResponse(_PAGE.format(_DONE), headers=_HEADERS)

    return Route("/unsubscribe/{key}", page, methods=["GET", "POST"])
