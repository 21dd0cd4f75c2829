"""Which origins may call the API from a browser."""

import asyncio

import httpx
import pytest
from starlette.applications import Starlette

from roundhouse_gateway.api.calls import public_calls
from roundhouse_gateway.http.cors import with_cors
from roundhouse_runtime.settings import SettingsError

SITE = "https://play.example"


def from_browser(verb, headers):
    app = with_cors(Starlette(), f"http://localhost:5173, {SITE}/", [call.binding for call in public_calls()])
    request = httpx.Request(verb, "http://gateway/v1/games", headers=headers)
    return asyncio.run(httpx.ASGITransport(app).handle_async_request(request))


def test_only_a_listed_origin_may_send_and_read_the_headers_of_our_calls():
    asked = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization,idempotency-key,last-event-id,if-none-match",
    }

    allowed = from_browser("OPTIONS", asked | {"Origin": SITE})
    other = from_browser("OPTIONS", asked | {"Origin": "https://other.example"})

    assert (allowed.status_code, allowed.headers["Access-Control-Allow-Origin"]) == (200, SITE)
    assert "Access-Control-Allow-Origin" not in other.headers
    assert "ETag" in from_browser("GET", {"Origin": SITE}).headers["Access-Control-Expose-Headers"]


@pytest.mark.parametrize("setting", ["play.example", f"{SITE}/lobby", "https://*.example"])
def test_a_setting_that_is_not_an_origin_is_refused(setting):
    with pytest.raises(SettingsError, match="ROUNDHOUSE_CORS_ORIGINS"):
        with_cors(Starlette(), setting, [])
