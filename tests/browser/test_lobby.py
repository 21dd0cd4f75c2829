"""From the first page to a seat."""

import pytest
from playwright.sync_api import expect

from tests.support.accounts.helpers import fresh, given, sign_up
from tests.support.waiting import eventually
from tests.support.web.forms import opened_game
from tests.support.web.screens import assert_usable


@pytest.mark.parametrize(("title", "phone"), [("1882", False), ("Civilization", True)])
def test_a_newcomer_plays_against_bots_with_one_click(new_page, visitor, title, phone):
    page = new_page(phone=phone)
    page.goto("/")
    expect(page.get_by_text("Roundhouse is unofficial")).to_be_visible()
    assert_usable(page)

    page.get_by_role("button", name=f"Play {title} against bots").click()

    game = visitor(None).read(opened_game(page))
    assert game["title"] == title.lower()
    assert [seat.get("bot") for seat in game["seats"]] == [None, "standard", "standard"]
    expect(page.locator(".full-screen")).to_have_attribute("data-status", "active")
    page.get_by_role("link", name="Roundhouse").click()
    expect(page.get_by_role("region", name="Your games").get_by_role("link", name=title)).to_be_visible()


def test_a_game_is_set_up_with_a_friend_by_username_a_clock_and_options(new_page, visitor):
    anna, ben, username = visitor("Anna"), visitor("Ben"), fresh("Ben")
    given(sign_up(ben, username))
    page = new_page(anna, phone=True)
    page.goto("/games/new")
    page.get_by_label("Seat 2", exact=True).select_option(label="A friend by username")
    page.get_by_label("Username for seat 2").fill(nobody := fresh("Nobody"))
    page.get_by_label("North West Rebellion").select_option(label="Its train is known")
    page.get_by_role("combobox", name="Clock").select_option(label="Correspondence: over days")
    page.get_by_label("Hours for each move").fill("48")
    page.get_by_label("Stop the clocks at night").check()
    page.get_by_label("Time zone").select_option("America/Regina")
    page.get_by_label("When time runs out").select_option(label="The player places last")
    page.get_by_label("Private").check()
    page.get_by_label("Rated").check()
    page.get_by_role("button", name="Create the game").click()
    expect(page.get_by_role("alert")).to_contain_text(f"Nobody has the username '{nobody}'")
    assert_usable(page)

    page.get_by_label("Username for seat 2").fill(username.upper())
    page.get_by_role("button", name="Create the game").click()

    game = ben.read(opened_game(page))
    assert game["status"] == "waiting"
    assert [seat.get("player") or seat["bot"] for seat in game["seats"]] == [anna.id, ben.id, "standard"]
    assert (game["private"], game["rated"]) == (True, True)
    night = {"start": "22:00", "end": "08:00", "time_zone": "America/Regina"}
    assert game["clock"] == {
        "correspondence": {"hours_per_move": 48, "nightly_pause": night},
        "on_timeout": "forfeit",
    }
    ben.post(f"{opened_game(page)}/accept").raise_for_status()
    table = eventually(lambda: ben.read(opened_game(page)).get("state", {}).get("rail"))
    assert table["rebellion_train"] in ("3", "4", "5", "6")


def test_the_form_offers_each_title_s_own_seats_and_optional_rules(new_page, visitor):
    anna = visitor("Anna")
    titles = {title["id"]: title for title in anna.read("/v1/titles")["titles"]}
    (rule,) = (option for option in titles["1830"]["options"] if option["id"] == "optional_6_train")
    page = new_page(anna)
    page.goto("/games/new?title=1830")
    expect(page.get_by_role("radio")).to_have_count(len(titles))
    expect(page.get_by_label("North West Rebellion")).to_have_count(0)
    for _ in range(3):
        page.get_by_role("button", name="Add a seat").click()
    expect(page.get_by_role("button", name="Add a seat")).to_be_disabled()
    page.get_by_label(rule["caption"]["text"]).check()
    page.get_by_role("button", name="Create the game").click()

    game = anna.read(opened_game(page))
    assert (game["title"], len(game["seats"])) == ("1830", 6)
    assert game["state"]["rail"]["optional_rules"] == ["optional_6_train"]


def test_one_visitor_opens_a_seat_and_another_joins_from_the_list(new_page, visitor):
    host, name = new_page(), fresh("<b>Anna</b>")
    host.goto("/games/new")
    host.get_by_label("Civilization: A New Dawn").check()
    host.get_by_label("Your name").fill(name)
    for _ in range(2):
        host.get_by_role("button", name="Add a seat").click()
    expect(host.get_by_role("button", name="Add a seat")).to_be_disabled()
    for _ in range(2):
        host.get_by_role("button", name="Remove seat 4").click()
    host.get_by_label("Seat 2", exact=True).select_option(label="Hot-seat: at this screen")
    host.get_by_label("Seat 3", exact=True).select_option(label="Open to anyone")
    host.get_by_role("combobox", name="Clock").select_option(label="Live: in one sitting")
    host.get_by_label("Minutes for each player").fill("45")
    host.get_by_role("button", name="Create the game").click()
    game, anonymous = opened_game(host), visitor(None)
    eventually(lambda: game in anonymous.games("open"))

    page = new_page(phone=True, dark=True)
    page.goto("/games")
    card = page.get_by_role("listitem").filter(has_text=name)
    expect(card).to_contain_text("45 min + 10 s")
    assert_usable(page)
    card.get_by_role("button", name="Join").tap()

    assert opened_game(page) == game
    assert [seat["name"].split()[0] for seat in anonymous.read(game)["seats"]] == [name, name, "Guest"]
    eventually(lambda: game in anonymous.games("watch"))
    page.goto("/games?list=watch")
    expect(card).to_be_visible()


def test_my_games_come_a_page_at_a_time_and_invitations_are_answered_there(new_page, visitor):
    anna, ben = visitor("Anna"), visitor("Ben")
    games = [ben.create(ben, anna, private=True) for _ in range(14)]
    eventually(lambda: len(anna.games("mine")) == 14)
    page = new_page(anna)
    page.goto("/games?list=my_turn")
    expect(page.get_by_text("No game is waiting for you.")).to_be_visible()
    page.get_by_role("tab", name="Mine").click()
    cards = page.get_by_role("listitem")
    expect(cards).to_have_count(12)
    page.get_by_role("button", name="Show more").click()
    expect(cards).to_have_count(14)
    expect(page.get_by_role("button", name="Show more")).to_be_hidden()

    cards.first.get_by_role("button", name="Decline").click()
    expect(cards).to_have_count(13)
    cards.last.get_by_role("button", name="Accept").click()

    assert opened_game(page) == games[0]
    assert all(seat["accepted"] for seat in ben.read(games[0])["seats"])
    assert ben.read(games[-1])["status"] == "cancelled"


def test_two_quick_clicks_of_a_newcomer_make_one_guest(page):
    held = []
    page.route("**/v1/players", lambda route: held.append(route))
    page.goto("/")
    for title in "1882", "Civilization":
        play = page.get_by_role("button", name=f"Play {title} against bots")
        play.click()
        expect(play).to_be_disabled()
    # Playwright calls a route's handler only during another Playwright call.
    eventually(lambda: page.title() and held)
    held[0].continue_()
    expect(page.locator(".full-screen")).to_be_visible()
    assert len(held) == 1
