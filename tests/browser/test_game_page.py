"""All that surrounds a title's table. Most moves go through the API: the tables have their own tests."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.relay import Relay
from tests.support.tournaments.events import Event
from tests.support.web.game_page import bid, button, open_game, started_game, wait_for_version
from tests.support.web.screens import address, assert_usable

MARKUP = "<img src=x onerror=alert(1)><b>Ben</b>"


def bids(page):
    return page.locator(".game-line", has_text=" bids ")


def to_move(page):
    return page.get_by_role("list", name="Players", exact=True).first.locator("[aria-current]")


@pytest.fixture
def anna(visitor):
    return visitor("Anna")


@pytest.fixture
def ben(visitor):
    return visitor("Ben")


def test_two_browsers_see_each_others_moves_and_undo_by_consent(new_page, anna, ben):
    game = started_game(anna, ben)
    hers, his = open_game(new_page(anna), game), open_game(new_page(ben, phone=True), game)
    his.get_by_role("tab", name="Log").click()
    expect(hers).to_have_title(re.compile("^● Your turn"))
    expect(to_move(his)).to_have_text("AnnaTo move")

    bid(anna, game, "CP", 185)
    expect(his).to_have_title(re.compile("^● Your turn"))
    expect(hers).not_to_have_title(re.compile("^● Your turn"))
    bid(ben, game, "CP", 190)
    for page in hers, his:
        expect(bids(page)).to_have_text(["Anna bids $185 on CP.", "Ben bids $190 on CP."])
        # The log runs ahead of the table, whose version an undo names.
        wait_for_version(page, anna.read(game)["version"])

    button(hers, "Undo").click()
    expect(his.get_by_text("Anna asks to take back 2 moves.")).to_be_visible()
    assert_usable(his)
    button(his, "Decline").click()
    expect(his.get_by_text("Anna asks to take back")).to_be_hidden()
    wait_for_version(hers, anna.read(game)["version"])
    expect(button(hers, "Undo")).to_be_enabled()
    expect(bids(hers)).to_have_count(2)

    button(hers, "Undo").click()
    expect(hers.get_by_text("Waiting for Ben to agree.")).to_be_visible()
    button(his, "Agree").click()
    for page in hers, his:
        expect(bids(page)).to_have_count(0)
    bid(anna, game, "CP", 200)
    expect(bids(his)).to_have_text(["Anna bids $200 on CP."])
    expect(bids(open_game(hers, game))).to_have_text(["Anna bids $200 on CP."])
    wait_for_version(his, anna.read(game)["version"])
    button(his, "Pass").click()
    expect(hers.locator(".game-line").last).to_have_text("Ben passes.")
    expect(to_move(hers)).to_have_text("AnnaYour turn")


def test_a_dropped_connection_resumes_with_no_gap_or_repeat(new_page, site, anna, ben):
    game = started_game(anna, ben, private=True)
    with Relay(site) as relay:
        page = open_game(new_page(anna, url=relay.url), game)
        bid(anna, game, "CP", 185)
        expect(bids(page)).to_have_count(1)

        relay.down = True
        relay.cut()
        expect(page.get_by_text("Reconnecting…")).to_be_visible()
        bid(ben, game, "CP", 190)
        bid(anna, game, "CP", 195)
        ben.post(f"{game}/chat", json={"text": "Still there?"}).raise_for_status()
        expect(bids(page)).to_have_count(1)

        relay.down = False
        expect(page.get_by_text("Reconnecting…")).to_be_hidden()
        bid(ben, game, "CP", 200)
        expect(bids(page)).to_have_text([re.compile(rf"\${price} ") for price in (185, 190, 195, 200)])
        wait_for_version(page, anna.read(game)["version"])
        expect(page.get_by_role("tab", name="Chat")).to_have_text("Chat1")


def test_names_and_chat_stay_text_and_a_player_can_be_muted(new_page, visitor, anna):
    ben = visitor(MARKUP)
    game = started_game(ben, anna)
    bid(ben, game, "CP", 185)
    ben.post(f"{game}/chat", json={"text": "<script>alert(2)</script>"}).raise_for_status()
    page = open_game(new_page(anna), game)
    expect(bids(page)).to_have_text([f"{MARKUP} bids $185 on CP."])

    tab, said = page.get_by_role("tab", name="Chat"), page.get_by_role("log").locator("p")
    expect(tab).to_have_text("Chat1")
    tab.click()
    expect(tab).to_have_text("Chat")
    page.get_by_role("textbox", name="Message").fill("<i>Hello</i>")
    page.keyboard.press("Enter")
    expect(said).to_have_text(["<script>alert(2)</script>", "<i>Hello</i>"])
    expect(page.get_by_role("textbox", name="Message")).to_be_empty()
    assert page.locator("main img, main script, .game-chat i").count() == 0
    assert_usable(page)

    button(page, f"Mute {MARKUP}").click()
    expect(said).to_have_text(["<i>Hello</i>"])
    button(page, f"Unmute {MARKUP}").click()
    expect(said).to_have_count(2)


def test_history_by_log_slider_and_keys_in_hot_seat_play(new_page, anna):
    game = started_game(anna, anna)
    versions = [anna.read(game)["version"]]
    for price in 185, 190, 195:
        bid(anna, game, "CP", price)
        versions.append(anna.read(game)["version"])
    page = open_game(new_page(anna), game)
    expect(to_move(page)).to_have_text("Anna 2Your turn")
    expect(bids(page)).to_contain_text(["Anna 1 bids", "Anna 2 bids", "Anna 1 bids"])

    page.get_by_role("button", name="bids $190").click()
    wait_for_version(page, versions[2])
    page.keyboard.press("ArrowLeft")
    wait_for_version(page, versions[1])
    slider = page.get_by_role("slider", name="Move shown")
    slider.press("Home")
    wait_for_version(page, versions[0])

    bid(anna, game, "CP", 200)
    expect(slider).to_have_attribute("max", "4")
    wait_for_version(page, versions[0])
    button(page, "Back to now").click()
    wait_for_version(page, anna.read(game)["version"])

    page.get_by_role("button", name="bids $185").click()
    button(page, "Undo to here").click()
    expect(bids(page)).to_have_count(1)
    expect(slider).to_be_hidden()


def test_an_anonymous_visitor_follows_the_invitation_and_the_clocks_start(new_page, anna):
    clock = {"live": {"bank_seconds": 600, "increment_seconds": 0}}
    game = anna.create(seats=[{"player": anna.id}, {"open": True}], clock=clock)
    hers, his = open_game(new_page(anna), game), new_page(phone=True)
    his.goto(hers.get_by_role("textbox", name="Invitation link").input_value())
    his.get_by_label("Your name").fill("Duarte")
    assert_usable(his)
    button(his, "Take a seat").click()

    expect(to_move(hers)).to_contain_text("Your turn")
    running, stopped = (his.get_by_role("timer").nth(seat) for seat in (0, 1))
    expect(running).to_have_text(re.compile(r"^[0-9]:\d\d$"))
    expect(running).not_to_have_text(running.inner_text())
    expect(stopped).to_have_text("10:00")

    button(his, "Game menu").click()
    button(his, "Resign").click()
    expect(his.get_by_role("dialog", name="Resign this game?")).to_be_visible()
    button(his, "Resign").click()
    button(hers, "See the results").click()
    rows = hers.get_by_role("table", name="Final standings").locator("tbody tr")
    expect(rows).to_have_text([re.compile("^1Anna"), re.compile("^2Duarte resigned")])

    button(hers, "Rematch").click()
    expect(hers.get_by_role("list", name="Seats")).to_contain_text("DuarteInvited")
    his.goto(hers.url)
    button(his, "Accept the invitation").click()
    expect(hers.get_by_role("timer")).to_have_count(2)


def test_a_private_game_is_unknown_to_an_anonymous_visitor_and_its_creator_can_cancel(new_page, anna, ben):
    game = anna.create(anna, ben, private=True)
    page = open_game(new_page(anna), game)
    button(page, "Cancel the game").click()
    expect(page.get_by_role("heading", name="This game was cancelled")).to_be_visible()

    # Signing out in another tab.
    other = page.context.new_page()
    other.goto(address(game))
    other.evaluate("localStorage.removeItem('roundhouse.session')")
    expect(page.get_by_role("heading", name="There is no such game")).to_be_visible()


@pytest.mark.long
def test_a_stream_that_falls_silent_is_noticed(new_page, anna, ben):
    game = started_game(anna, ben)
    page = new_page(anna)
    # The socket opens, and nothing ever comes through it.
    page.route_web_socket(re.compile("/events"), lambda _: None)
    open_game(page, game)
    bid(anna, game, "CP", 185)
    expect(bids(page)).to_have_count(1)
    wait_for_version(page, anna.read(game)["version"])


def test_a_refused_change_is_explained(new_page, anna, ben):
    game = started_game(anna, ben)
    bid(anna, game, "CP", 185)
    page = open_game(new_page(anna), game)

    def overtaken(route):
        bid(ben, game, "CP", 190)
        route.continue_()

    page.route("**/undo", overtaken)
    with page.expect_response("**/undo") as answer:
        button(page, "Undo").click()
    assert answer.value.status == 409
    expect(page.get_by_role("alert")).to_have_text(answer.value.json()["detail"])
    wait_for_version(page, anna.read(game)["version"])
    expect(bids(page)).to_have_count(2)


def test_a_spectator_sees_an_organisers_pause(page, visitor):
    event = Event(visitor("Olga")).with_players(2).start()
    (table,) = event.tables()
    open_game(page, f"/v1/games/{table['game']}")
    expect(page.get_by_text("Watching", exact=True)).to_be_visible()
    expect(button(page, "Undo")).to_have_count(0)
    event.command("pause")
    expect(page.get_by_text("The organiser has paused this game.")).to_be_visible()
    event.command("resume")
    expect(page.get_by_text("The organiser has paused this game.")).to_be_hidden()
