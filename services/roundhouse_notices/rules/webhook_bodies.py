"""Builds webhook request bodies, escaped so that Discord and Slack show a notice as plain text."""

import html
import json
import re
from typing import Any, NamedTuple

from roundhouse_kernel import codec
from roundhouse_notices.rules.times import rfc3339
from roundhouse_proto.api.v1 import webhooks_pb2 as api
from roundhouse_proto.api.v1.feed_pb2 import Notice

LONGEST_TEXT = 800
"""Escaped and with a link, it is within Discord's 2,000 characters."""
TEST_TEXT = "This is a test. Your notices from Roundhouse will arrive here."

_MARKDOWN = re.compile(r"[\\*_~`|<>#\[\]()@:+-]|(?<=^\d)\.")


class News(NamedTuple):
    type: str
    timestamp: str
    text: str
    url: str
    data: dict[str, Any]

    @classmethod
    def of(cls, notice: Notice, url: str) -> "News":
        data = codec.to_document(notice)
        return cls(data["kind"], data["time"], notice.text, url, data)

    @classmethod
    def test(cls, now: float) -> "News":
        return cls("test", rfc3339(now), TEST_TEXT, "", {"text": TEST_TEXT})


def body(form: "api.WebhookFormat.ValueType", news: News) -> bytes:
    text = " ".join(news.text.split())[:LONGEST_TEXT]
    document: dict[str, Any]
    if form == api.WEBHOOK_FORMAT_DISCORD:
        content = _MARKDOWN.sub(r"\\\g<0>", text) + (news.url and f"\n<{news.url}>")
        document = {"content": content, "allowed_mentions": {"parse": []}}
    elif form == api.WEBHOOK_FORMAT_SLACK:
        escaped = html.escape(f"{text}\n{news.url}".rstrip(), quote=False)
        document = {"text": escaped, "mrkdwn": False, "unfurl_links": False, "unfurl_media": False}
    else:
        document = {"type": news.type, "timestamp": news.timestamp, "url": news.url, "data": news.data}
    return json.dumps(document, separators=(",", ":")).encode()
