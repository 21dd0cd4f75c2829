"""Links that let somebody in, and what stays closed without one."""

import re

import pytest
from playwright.sync_api import expect

import roundhouse
from tests.support.accounts.helpers import PASSWORD, fresh, given, me, sign_up
from tests.support.gateway.limited import is_up, limited_gateway
from tests.support.tournaments.events import Event
from tests.support.waiting import eventually
from tests.support.web.forms import NEW_PASSWORD, opened_game, submit, upload_game
from tests.support.web.game_page import button
from tests.support.web.screens import address, assert_usable


@pytest.mark.parametrize("private", [True, pytest.param(False, marks=pytest.mark.long)])
def test_only_the_link_takes_a_friends_seat_and_a_rematch_keeps_it(new_page, visitor, private):
    anna = visitor("Anna")
    host, friend, anonymous, sent = new_page(anna), new_page(phone=True), new_page(phone=True), []
    friend.on("request", lambda request: sent.append(request.url + request.headers.get("referer", "")))
    friend.on("websocket", lambda socket: sent.append(socket.url))
    host.goto("/games/new")
    button(host, "Remove seat 3").click()
    host.get_by_label("Seat 2", exact=True).select_option(label="A friend by link")
    host.get_by_label("Private").set_checked(private)
    button(host, "Create the game").click()
    game = opened_game(host)
    link, secret = host.get_by_label("Invitation link").input_value(), anna.read(game)["link_secret"]
    assert link.endswith(f"{address(game)}#seat={secret}")
    assert_usable(host)

    anonymous.goto(address(game))
    expect(anonymous.get_by_text("no such game" if private else "for the invitation link")).to_be_visible()
    expect(button(anonymous, "Take a seat")).to_have_count(0)
    friend.goto(link)
    expect(friend).to_have_url(re.compile(f"{address(game)}$"))
    friend.reload()
    friend.get_by_label("Your name").fill("Ben")
    assert_usable(friend)
    expect(friend.get_by_text("Reconnecting")).to_have_count(0)
    button(friend, "Take a seat").click()

    for page in host, friend:
        expect(page.locator(".full-screen")).to_have_attribute("data-status", "active")
    assert sent and [each for each in sent if secret in each] == []
    if private:
        anonymous.goto(link)
        expect(anonymous.get_by_text("This invitation does not work")).to_be_visible()

    given(anna.post(f"{game}/resign", json={}))
    button(friend, "See the results").click()
    button(friend, "Rematch").click()
    expect(friend).to_have_url(re.compile("rematch="))
    again = anna.read("/v1" + re.search(r"/games/\w+", friend.url)[0])
    assert [seat["player"] for seat in again["seats"]] == [anna.id, anna.read(game)["seats"][1]["player"]]
    assert again["private"] == private


@pytest.mark.parametrize(("public", "status"), [(False, 404), (True, 200)])
def test_an_import_is_private_unless_its_importer_says_otherwise(page, visitor, public, status):
    page.goto("/games/import")
    if public:
        page.get_by_label("Public: anybody can see").check()
        assert_usable(page)

    upload_game(page, roundhouse.new_game("1882", players=["Anna", "Ben"], seed=3).export())

    expect(page).to_have_url(re.compile("review"))
    assert visitor(None).get("/v1" + re.search(r"/games/\w+", page.url)[0]).status_code == status


def token_in(link):
    return link.split("#guest=")[1]


def test_a_lost_answer_enters_a_guest_once_and_a_lost_link_is_replaced(new_page, visitor):
    event, anonymous = Event(visitor("Olive")), visitor(None)
    page = new_page(event.organiser, phone=True)
    page.goto(address(event.path))

    def lose_the_answer(route):
        route.fetch()
        route.fulfill(status=500)

    page.route("**/entrants", lose_the_answer, times=1)
    button(page, "Add entrants").click()
    page.get_by_role("textbox", name="Names").fill("Ben")
    button(page, "Add").click()
    expect(page.get_by_role("alert")).to_be_visible()
    button(page, "Add").click()
    old = token_in(page.get_by_label("Personal links").input_value())
    assert (event.summary()["entrants"], me(anonymous, old).json()["name"]) == (1, "Ben")

    button(page, "Close").click()
    button(page, "Manage Ben").click()
    page.get_by_role("button", name="New personal link").click()
    button(page, "Issue the link").click()
    new = token_in(page.get_by_role("textbox", name="Personal link").input_value())
    assert_usable(page)
    assert [me(anonymous, token).status_code for token in (old, new)] == [401, 200]


@pytest.mark.parametrize("way", ["Sign in", pytest.param("Recover", marks=pytest.mark.long)])
def test_a_guests_games_and_events_move_to_the_account(new_page, visitor, way):
    guest, username = visitor("Anna"), fresh("Anna")
    account = given(sign_up(visitor("Anna"), username))
    game, event = guest.create(guest, guest, private=True), Event(guest)
    eventually(lambda: guest.games("mine"))
    page = new_page(guest, phone=True)
    page.goto("/account")
    page.get_by_role("tab", name=way).click()
    expect(page.get_by_role("tabpanel")).to_contain_text("move to the account")

    if way == "Sign in":
        submit(page, "Sign in", username=username, password=PASSWORD)
    else:
        code = account["recovery_code"]
        submit(page, "Set the password", username=username, recovery_code=code, new_password=NEW_PASSWORD)

    expect(page.get_by_role("link", name=f"Account: {username}")).to_be_visible()
    page.goto("/games?list=mine")
    expect(page.get_by_role("listitem").get_by_role("link")).to_have_attribute("href", address(game))
    page.goto(address(event.path))
    expect(page.get_by_text("You are the organiser")).to_be_visible()


@pytest.fixture
def limited(platform):
    """The address of a gateway with a hundredth of the usual limits."""
    with limited_gateway(platform) as gateway:
        eventually(lambda: is_up(gateway))
        yield gateway.url.rstrip("/")


@pytest.mark.long
def test_added_guests_wait_for_the_limit_and_a_quota_gives_its_wait_in_hours(new_page, visitor, limited):
    olive = visitor("Olive")
    olive.base_url = limited
    event = Event(olive)
    page = new_page(olive, url=limited)
    page.goto(address(event.path))
    for count in 6, 1:
        button(page, "Add entrants").click()
        names = "".join(f"Guest {count}.{number}\n" for number in range(count))
        page.get_by_role("textbox", name="Names").fill(names)
        button(page, "Add").click()
        if count == 1:
            expect(page.get_by_text("keep this open for the rest")).to_be_visible()
        assert page.get_by_label("Personal links").input_value().count("#guest=") == count
        button(page, "Close").click()

    # The event above took the one tournament a day that this gateway allows.
    page.goto("/tournaments/new")
    page.get_by_label("Name of the tournament").fill("One too many")

    def refused():
        button(page, "Create the tournament").click()
        expect(button(page, "Create the tournament")).to_be_enabled()
        return page.get_by_role("alert").inner_text()

    # The limit on requests may refuse it first.
    eventually(lambda: "a day. Try again in 24 hours." in refused())
