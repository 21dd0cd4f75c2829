"""A real turn reaches a webhook and a mailbox, set up through the public API as the docs describe."""

import asyncio
import time

import httpx
import pytest

from tests.support.notices.servers import Target, documented_check, smtp_server
from tests.support.platform import Platform
from tests.support.waiting import until

PUBLIC_URL = "https://play.test"


@pytest.fixture(scope="module")
def mails():
    with smtp_server() as taken:
        yield taken


@pytest.fixture(scope="module")
def url(tmp_path_factory, mails):
    settings = {
        "ROUNDHOUSE_SMTP_URL": f"smtp://127.0.0.1:{mails.port}",
        "ROUNDHOUSE_MAIL_FROM": "turns@play.test",
        "ROUNDHOUSE_MAIL_DELAY": "0",
        "ROUNDHOUSE_PUBLIC_URL": PUBLIC_URL,
        "ROUNDHOUSE_WEBHOOK_NETWORKS": "127.0.0.1",
    }
    with Platform(tmp_path_factory.mktemp("deliveries"), **settings) as platform:
        yield platform.url


@pytest.fixture
def players(url):
    with httpx.Client(base_url=url, timeout=60) as anna, httpx.Client(base_url=url, timeout=60) as ben:
        for client in anna, ben:
            made = post(client, "/players", name="@everyone")
            client.headers["Authorization"], client.id = f"Bearer {made['token']}", made["id"]
        yield anna, ben


def post(client, path, **body):
    return client.post(f"/v1{path}", json=body).raise_for_status().json()


def invite(host, guest):
    return post(host, "/games", title="1882", seats=[{"player": host.id}, {"player": guest.id}])["id"]


def test_the_docs_check_accepts_a_real_delivery_and_no_altered_or_stale_one(players, monkeypatch):
    anna, ben = players
    is_genuine = documented_check()
    with Target() as target:
        secret = post(ben, "/webhooks", url=target.url, format="json")["secret"]
        game = invite(anna, ben)
        asyncio.run(until(lambda: target.posts))

    came = target.posts[0]
    assert (came.json["type"], came.json["url"]) == ("invited", f"{PUBLIC_URL}/games/{game}")
    assert is_genuine(secret, came.headers, came.body)
    assert not is_genuine(secret, came.headers, came.body + b" ")
    assert not is_genuine(secret, {}, came.body)
    monkeypatch.setattr(time, "time", lambda: came.time + 301)
    assert not is_genuine(secret, came.headers, came.body)


def test_a_turn_is_mailed_and_only_a_post_to_its_link_unsubscribes(url, players, mails):
    readers = dict(zip(["anna@mail.test", "ben@mail.test"], players, strict=True))
    for address, client in readers.items():
        post(client, "/players/me/email", address=address)
        assert post(client, "/players/me/email/confirm", code=mails.code())["confirmed"]
    game = invite(*players)
    post(players[1], f"/games/{game}/accept")
    asyncio.run(until(lambda: len(mails) > 2))
    mail = mails[2]
    link, reader = mail["List-Unsubscribe"].strip("<>").replace(PUBLIC_URL, url), readers[mail["To"]]

    assert f"{PUBLIC_URL}/games/{game}" in mail.get_content()
    assert f"List-Unsubscribe: <{PUBLIC_URL}/unsubscribe/".encode() in mails.raw[2], "it is not folded"
    assert "<button>" in httpx.get(link, timeout=60).text
    assert reader.get("/v1/players/me/email").json()["confirmed"]
    httpx.post(link, data={"List-Unsubscribe": "One-Click"}, timeout=60).raise_for_status()
    assert reader.get("/v1/players/me/email").json()["address"] == ""
