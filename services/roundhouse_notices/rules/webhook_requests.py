"""Builds the bodies of webhook requests, and signs them by the Standard Webhooks scheme."""

import hmac
import html
import json
import re
from base64 import b64encode
from typing import Any, NamedTuple

from roundhouse_kernel import json_codec
from roundhouse_notices.rules.times import rfc3339
from roundhouse_proto.api.v1 import webhooks_pb2 as api
from roundhouse_proto.api.v1.feed_pb2 import Notice

KEY_BYTES = 32
MAX_TEXT_LENGTH = 800
"""A text this long, escaped and with a link, fits Discord's limit of 2,000 characters."""
TEST_TEXT = "This is a test. Your notices from Roundhouse will arrive here."

_MARKDOWN = re.compile(r"[\\*_~`|<>#\[\]()@:+-]|(?<=^\d)\.")


class WebhookEvent(NamedTuple):
    type: str
    timestamp: str
    text: str
    url: str
    data: dict[str, Any]

    @classmethod
    def of(cls, notice: Notice, url: str) -> "WebhookEvent":
        data = json_codec.to_document(notice)
        return cls(data["kind"], data["time"], notice.text, url, data)

    @classmethod
    def test(cls, now: float) -> "WebhookEvent":
        return cls("test", rfc3339(now), TEST_TEXT, "", {"text": TEST_TEXT})


def body(body_format: "api.WebhookFormat.ValueType", event: WebhookEvent) -> bytes:
    """The text is escaped, so that Discord and Slack show it as plain text."""
    text = " ".join(event.text.split())[:MAX_TEXT_LENGTH]
    document: dict[str, Any]
    if body_format == api.WEBHOOK_FORMAT_DISCORD:
        content = _MARKDOWN.sub(r"\\\g<0>", text) + (event.url and f"\n<{event.url}>")
        document = {"content": content, "allowed_mentions": {"parse": []}}
    elif body_format == api.WEBHOOK_FORMAT_SLACK:
        escaped = html.escape(f"{text}\n{event.url}".rstrip(), quote=False)
        document = {"text": escaped, "mrkdwn": False, "unfurl_links": False, "unfurl_media": False}
    else:
        document = {"type": event.type, "timestamp": event.timestamp, "url": event.url, "data": event.data}
    return json.dumps(document, separators=(",", ":")).encode()


def secret_of(key: bytes) -> str:
    return f"whsec_{b64encode(key).decode()}"


def signature_headers(key: bytes, message_id: str, now: float, body: bytes) -> dict[str, str]:
    """Return the headers for one attempt. The timestamp is signed too, which limits replay."""
    signature = hmac.digest(key, f"{message_id}.{int(now)}.".encode() + body, "sha256")
    return {
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now)),
        "webhook-signature": f"v1,{b64encode(signature).decode()}",
    }
