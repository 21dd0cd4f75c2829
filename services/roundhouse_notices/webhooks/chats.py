"""What Discord and Slack expect of those who post to their webhooks."""

import httpx

from roundhouse_proto.api.v1 import webhooks_pb2 as api

GONE = 410

# No repeat can succeed after these. Discord also blocks an address that sends many invalid requests.
_LASTING = {
    api.WEBHOOK_FORMAT_DISCORD: {
        400: "Discord answered 400: the channel takes no plain messages. For a forum, add a thread_id.",
        401: "Discord answered 401: the token in the URL is not valid. Create a new webhook.",
        403: "Discord answered 403: the webhook may not post to its channel.",
        404: "Discord answered 404: the webhook was deleted there. Create a new one.",
    },
    api.WEBHOOK_FORMAT_SLACK: {
        400: "Slack answered 400: the URL is not that of an incoming webhook that it can post to.",
        401: "Slack answered 401: the token in the URL is not valid. Create a new webhook.",
        403: "Slack answered 403: the webhook was revoked, or may not post to its channel.",
        404: "Slack answered 404: the webhook or its channel was removed. Create a new one.",
        GONE: "Slack answered 410: the channel is archived.",
    },
}
_HOSTS = {
    "discord.com": api.WEBHOOK_FORMAT_DISCORD,
    "discordapp.com": api.WEBHOOK_FORMAT_DISCORD,
    "slack.com": api.WEBHOOK_FORMAT_SLACK,
}


def lasting_refusal(url: str, form: "api.WebhookFormat.ValueType", status: int) -> str:
    """Why nothing more may be posted after this status. Empty if another attempt may succeed."""
    generic = "The target answered 410, which asks for no more." if status == GONE else ""
    return _LASTING.get(_chat(url, form), {}).get(status, generic)


def posting_url(url: str, form: "api.WebhookFormat.ValueType") -> str:
    """Without `wait=true`, Discord answers 204 before it has stored the message, and may then lose it."""
    if _chat(url, form) != api.WEBHOOK_FORMAT_DISCORD:
        return url
    address, _, query = url.partition("#")[0].partition("?")
    others = [pair for pair in query.split("&") if pair and pair.partition("=")[0] != "wait"]
    return f"{address}?{'&'.join([*others, 'wait=true'])}"


def _chat(url: str, form: "api.WebhookFormat.ValueType") -> "api.WebhookFormat.ValueType":
    """The host counts first, since Discord also takes Slack's format."""
    return _HOSTS.get(".".join(httpx.URL(url).host.split(".")[-2:]), form)
