"""Backoff, request bodies and chat URLs, with no server."""

import json

from roundhouse_notices.rules.backoff import DeliveryBackoff
from roundhouse_notices.rules.times import DAY, HOUR
from roundhouse_notices.rules.webhook_requests import WebhookEvent, body
from roundhouse_notices.service.webhooks.chats import permanent_failure, posting_url
from roundhouse_proto.api.v1 import webhooks_pb2 as api

JSON, DISCORD, SLACK = api.WEBHOOK_FORMAT_JSON, api.WEBHOOK_FORMAT_DISCORD, api.WEBHOOK_FORMAT_SLACK


def test_the_wait_doubles_up_to_an_hour_unless_the_target_asks_for_up_to_a_day():
    for failures, wait in (1, 1), (2, 2), (5, 16), (13, HOUR), (10_000, HOUR):
        assert wait <= DeliveryBackoff().wait(failures) <= 1.2 * wait
    assert (DeliveryBackoff().wait(1, 60), DeliveryBackoff().wait(1, float("inf"))) == (60, DAY)


def test_text_stays_text_in_discord_and_slack():
    news = WebhookEvent(
        "your_turn", "", "@everyone <!here> **a**\n[b](c) & `d`", "https://play.test/games/g", {}
    )

    discord = json.loads(body(api.WEBHOOK_FORMAT_DISCORD, news))
    slack = json.loads(body(api.WEBHOOK_FORMAT_SLACK, news))

    assert discord == {
        "content": r"\@everyone \<!here\> \*\*a\*\* \[b\]\(c\) & \`d\`" + "\n<https://play.test/games/g>",
        "allowed_mentions": {"parse": []},
    }
    assert slack["text"] == "@everyone &lt;!here&gt; **a** [b](c) &amp; `d`\nhttps://play.test/games/g"
    assert slack["mrkdwn"] is False


def test_only_discord_is_asked_to_wait_and_the_rest_of_the_query_is_kept():
    url = "https://chat.test/hook?wait=false&thread_id=7"

    assert posting_url(url, DISCORD) == "https://chat.test/hook?thread_id=7&wait=true"
    assert posting_url(url, SLACK) == posting_url(url, JSON) == url


def test_discord_is_known_by_its_host_in_any_format():
    url = "https://canary.discord.com/api/webhooks/1/x/slack"

    assert posting_url(url, SLACK) == f"{url}?wait=true"
    assert "Discord" in permanent_failure(url, JSON, 404).english()
    assert permanent_failure("https://notdiscord.com/hook", JSON, 404) is None
