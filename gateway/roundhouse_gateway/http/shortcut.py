"""A quick way to the API's routes. Starlette tries one after another, behind three layers of its own."""

import re
from collections.abc import Sequence

from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send


class Shortcut:
    """Finds the route that `app` would. Whatever has none here goes to `app`, to be served or refused."""

    def __init__(self, routes: Sequence[Route], app: ASGIApp) -> None:
        self._app = app
        self._by_verb: dict[str, tuple[re.Pattern[str], list[Route]]] = {}
        for verb in {verb for route in routes for verb in route.methods or ()}:
            own = [route for route in routes if verb in (route.methods or ())]
            # An empty group ends each path, and so tells which one matched.
            paths = (re.sub(r"\\{\w+\\}", "[^/]+", re.escape(route.path)) + "()" for route in own)
            self._by_verb[verb] = re.compile("|".join(paths)), own

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        paths, routes = self._by_verb.get(scope.get("method", ""), (None, []))
        if paths and (found := paths.fullmatch(scope["path"])) and found.lastindex:
            route = routes[found.lastindex - 1]
            if parameters := route.path_regex.match(scope["path"]):
                scope["path_params"] = parameters.groupdict()
                return await route.app(scope, receive, send)
        return await self._app(scope, receive, send)
