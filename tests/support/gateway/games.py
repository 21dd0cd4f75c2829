"""What a caller can learn about a game."""

from roundhouse_gateway.api.calls import public_calls
from tests.support.gateway.visitor import PASS, refusal


def names(reader, game):
    return [seat["name"] for seat in reader.read(game)["seats"]]


def answers_about(game, caller):
    """From every call that names a game. Each is a refusal, or a stream would not end."""
    answers = {}
    for call in public_calls():
        http, method = call.binding.http, call.binding.method
        if http.path.startswith("/v1/games/{"):
            answer = caller.request(
                http.verb,
                http.path.replace("/v1/games/{id}", game),
                json={"version": 1, "move": PASS} if method.name == "PlayMove" else None,
                headers={"Accept": "text/event-stream"} if method.server_streaming else {},
            )
            answers[method.name] = refusal(answer), answer.content
    return answers
