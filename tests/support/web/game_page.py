"""Set-up and steps shared by the tests of a game's page."""

from playwright.sync_api import expect

import roundhouse
from roundhouse_proto.rail.v1.moves_pb2 import RunTrains
from tests.support.web.screens import address


def started_game(host, *others, **more):
    game = host.create(host, *others, **more)
    for player in set(others) - {host}:
        player.post(f"{game}/accept").raise_for_status()
    return game


def bid(player, game, private, price):
    player.move(game, {"rail": {"bid": {"private": private, "price": price}}}).raise_for_status()


def wait_for_version(page, version):
    """Waits until the page shows this version and is sending no move."""
    expect(page.locator(f".full-screen[data-version='{version}'][aria-busy=false]")).to_be_visible()


def controls(page):
    return page.get_by_role("region", name="Your move")


def open_tab(page, name):
    page.get_by_role("tab", name=name, exact=True).click()
    return page.get_by_role("tabpanel", name=name, exact=True)


def open_game(page, game):
    page.goto(address(game))
    expect(page.locator(".full-screen[aria-busy=false]")).to_be_visible()
    return page


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def game_with_a_short_run(moves_after=25):
    """The export of a game in which one run left a train at home, with the corporation and what it missed."""
    game = roundhouse.new_game("1882", players=["Anna", "Ben", "Carla"], seed=3)
    bot = roundhouse.bot("standard", seed=1)
    while True:
        move = bot.choose(game.view(game.next_seat))
        if move.kind == "run_trains" and len(move.message.routes) > 1:
            break
        game.play(move)
    corporation = game.view().state.operating
    idle, *running = move.message.routes
    game.play(RunTrains(routes=running))
    for _ in range(moves_after):
        game.play(bot.choose(game.view(game.next_seat)))
    return game.export(), corporation, idle.revenue
