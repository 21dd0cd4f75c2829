"""Special handling for Discord and Slack webhooks."""

import httpx

from roundhouse_kernel.messages import Words
from roundhouse_proto.api.v1 import webhooks_pb2 as api

GONE = 410

_NAMES = {api.WEBHOOK_FORMAT_DISCORD: "Discord", api.WEBHOOK_FORMAT_SLACK: "Slack"}
_HOSTS = {
    "discord.com": api.WEBHOOK_FORMAT_DISCORD,
    "discordapp.com": api.WEBHOOK_FORMAT_DISCORD,
    "slack.com": api.WEBHOOK_FORMAT_SLACK,
}


def permanent_failure(url: str, form: "api.WebhookFormat.ValueType", status: int) -> Words | None:
    """Return why the webhook must be switched off after this status, or None if a retry may succeed.

    Discord blocks an address that sends many invalid requests, which would break every player's webhook.
    """
    service = _NAMES.get(_chat(url, form), "")
    if status == GONE and service == "Slack":
        return Words("webhook.archived", "Slack answered 410: the channel is archived.")
    if status == GONE:
        return Words("webhook.gone", "The target answered 410, which asks for no more.")
    match status if service else None:
        case 400:
            return Words(
                "webhook.unusable",
                "{service} answered 400: it cannot post a plain message through that URL.",
                service=service,
            )
        case 401 | 403:
            return Words(
                "webhook.revoked",
                "{service} answered {status}: the webhook's token was revoked, or it may not post there.",
                service=service,
                status=status,
            )
        case 404:
            return Words(
                "webhook.deleted",
                "{service} answered 404: the webhook or its channel was deleted. Create a new one.",
                service=service,
            )
    return None


def posting_url(url: str, form: "api.WebhookFormat.ValueType") -> str:
    """Without `wait=true`, Discord answers 204 before it has stored the message, and may then lose it."""
    if _chat(url, form) != api.WEBHOOK_FORMAT_DISCORD:
        return url
    address, _, query = url.partition("#")[0].partition("?")
    others = [pair for pair in query.split("&") if pair and pair.partition("=")[0] != "wait"]
    return f"{address}?{'&'.join([*others, 'wait=true'])}"


def _chat(url: str, form: "api.WebhookFormat.ValueType") -> "api.WebhookFormat.ValueType":
    """Identify the chat service by host before format, because Discord also accepts Slack's format."""
    return _HOSTS.get(".".join(httpx.URL(url).host.split(".")[-2:]), form)
