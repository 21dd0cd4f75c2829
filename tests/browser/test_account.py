"""A guest, an account, and their settings."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.accounts.helpers import PASSWORD, fresh, given, me, sign_in, sign_up
from tests.support.gateway.visitor import Visitor
from tests.support.notices.servers import Target, documented_check, smtp_server
from tests.support.platform import Platform
from tests.support.waiting import eventually
from tests.support.web.forms import NEW_PASSWORD, submit, token_of
from tests.support.web.screens import assert_usable


def save(page, label):
    secret = page.get_by_role("status", name=label).inner_text()
    page.get_by_role("button", name="I have saved it").click()
    expect(page.get_by_text(secret)).to_have_count(0)
    return secret


def test_a_guest_signs_up_signs_out_and_recovers_the_account_with_its_code(new_page, visitor):
    page, username, anonymous = new_page(phone=True), fresh("Anna"), visitor(None)
    page.goto("/account")
    page.get_by_role("tab", name="Guest").click()
    submit(page, "Continue as a guest", your_name="Ana <i>")
    expect(page.get_by_role("link", name="Account: Ana <i>")).to_be_visible()
    guests_token = token_of(page)
    guest = me(anonymous, guests_token).json()["id"]
    submit(page, "Create the account", username=username, password="short")
    expect(page.get_by_role("alert")).to_contain_text("10")
    assert_usable(page)
    submit(page, "Create the account", password=PASSWORD)
    code = save(page, "Your recovery code")

    token = token_of(page)
    page.get_by_role("button", name="Sign out").click()
    submit(page, "Sign in", username=username, password=NEW_PASSWORD)
    expect(page.get_by_role("alert")).to_have_text("The username or the password is wrong.")
    assert [me(anonymous, each).status_code for each in (token, guests_token)] == [401, 401]

    page.get_by_role("tab", name="Recover").click()
    submit(page, "Set the password", username=username, recovery_code=code, new_password=NEW_PASSWORD)
    assert save(page, "Your recovery code") != code
    assert given(sign_in(anonymous, username, NEW_PASSWORD))["id"] == guest


def test_a_guest_with_games_is_warned_before_losing_them(new_page, visitor):
    anna = visitor("Anna")
    anna.create(anna, anna, private=True)
    eventually(lambda: anna.games("mine"))
    page = new_page(anna)
    page.goto("/account")
    page.get_by_role("tab", name="Sign in").click()
    expect(page.get_by_role("tabpanel")).to_contain_text("move to the account")

    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("dialog")).to_contain_text("would lose them for good")
    page.get_by_role("button", name="Sign out for good").click()
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()


def test_an_account_manages_its_tokens_mutes_and_password_and_is_deleted(new_page, visitor):
    anna, ben, username = visitor("Anna"), visitor("Ben"), fresh("Anna")
    given(sign_up(anna, username))
    anna.post(f"/v1/players/{ben.id}/mute").raise_for_status()
    page = new_page(dark=True)
    page.goto("/account")
    submit(page, "Sign in", username=username, password=PASSWORD)

    page.get_by_text("Muted players").click()
    page.get_by_role("button", name="Unmute: Ben").click()
    expect(page.get_by_text("You have muted nobody.")).to_be_visible()
    page.get_by_text("Notices by email").click()
    expect(page.get_by_text("This server sends no mail.")).to_be_visible()
    page.get_by_text("Discord, Slack and webhooks").click()
    with Target() as target:
        submit(page, "Add the webhook", webhook_url=target.url)
        expect(page.get_by_role("alert")).to_contain_text("public")

    page.get_by_text("Sign-ins and tokens").click()
    submit(page, "Create a token", what_the_token_is_for="My bot")
    token = save(page, "Your new token")
    assert me(ben, token).json()["id"] == anna.id
    assert_usable(page)
    page.get_by_role("button", name="Revoke: My bot").click()
    expect(page.get_by_text("My bot")).to_be_hidden()
    assert me(ben, token).status_code == 401

    page.get_by_text("Password", exact=True).click()
    submit(page, "Change the password", present_password=PASSWORD, new_password=NEW_PASSWORD)
    save(page, "Your recovery code")
    page.get_by_text("Deleting the account").click()
    page.get_by_role("button", name="Delete my account").click()
    submit(page, "Delete for good", password=NEW_PASSWORD)
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()
    assert sign_in(ben, username, NEW_PASSWORD).status_code == 401


@pytest.fixture
def mails():
    with smtp_server() as taken:
        yield taken


@pytest.fixture
def guest_with_mail(tmp_path, mails):
    """A guest on a platform that sends mail and allows webhooks to localhost."""
    settings = {
        "ROUNDHOUSE_SMTP_URL": f"smtp://127.0.0.1:{mails.port}",
        "ROUNDHOUSE_MAIL_FROM": "turns@play.test",
        "ROUNDHOUSE_MAIL_DELAY": "600",
        "ROUNDHOUSE_PUBLIC_URL": "https://play.test",
        "ROUNDHOUSE_WEBHOOK_NETWORKS": "127.0.0.1",
    }
    with Platform(tmp_path, **settings) as platform, closing(Visitor(platform.url, "Anna")) as anna:
        yield platform.url, anna


@pytest.mark.long
def test_an_address_is_confirmed_and_a_webhook_is_added_tested_and_removed(guest_with_mail, new_page, mails):
    url, anna = guest_with_mail
    page = new_page(anna, phone=True, url=url)
    page.goto("/account")
    page.get_by_text("Notices by email").click()
    expect(page.get_by_text("has waited 10 min")).to_be_visible()
    submit(page, "Send me a code", email_address="anna@mail.test")
    expect(page.get_by_text("Not confirmed yet")).to_be_visible()
    eventually(lambda: mails.recipients == ["anna@mail.test"] and mails)
    submit(page, "Confirm", the_code_in_the_mail=mails.code())
    expect(page.get_by_text("Your turns are mailed here")).to_be_visible()
    assert anna.read("/v1/players/me/email")["confirmed"]

    page.get_by_text("Discord, Slack and webhooks").click()
    page.get_by_label("Post to").select_option(label="My own server")
    with Target(404) as target:
        submit(page, "Add the webhook", webhook_url=target.url)
        page.get_by_role("button", name="Test: My own server").click()
        expect(page.get_by_role("alert")).to_contain_text("refused, with status 404")
        assert_usable(page)
        page.get_by_role("button", name="Test: My own server").click()
        expect(page.get_by_text("The test message arrived.")).to_be_visible()
    came = target.posts[-1]
    assert documented_check()(save(page, "Signing secret"), came.headers, came.body)
    page.get_by_role("button", name="Remove: My own server").click()
    expect(page.get_by_role("button", name="Test: My own server")).to_be_hidden()
    assert anna.read("/v1/webhooks")["webhooks"] == []

    with Target(404) as target:
        submit(page, "Add the webhook", webhook_url=target.url)
        page.get_by_role("button", name="Test: Discord").click()
        expect(page.get_by_text("the webhook or its channel was deleted")).to_be_visible()
    assert_usable(page)
