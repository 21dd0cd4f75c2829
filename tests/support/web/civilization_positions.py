"""Positions for the tests of Civilization's table, played in this process and then imported."""

import roundhouse
from tests.support.civilization.situations import slot
from tests.support.civilization.tables import table
from tests.support.web.game_page import wait_for_version
from tests.support.web.screens import address


def fight():
    """The attacker has rolled 3 against 4, and both sides have tokens to spend."""
    attacker = {"row": ["iron_working"], "trade": {"military": 2}, "armies": ["1,0"]}
    defender = {"tokens": ["2,0"], "reinforced": ["3,0"], "trade": {"military": 1}}
    return attack_with_first_army("2,0", attacker, defender, dice=[3, 4, 6])


def attack_with_first_army(space, attacker, defender, **scenario):
    game = table(attacker, defender, **scenario).card("military")
    if game.step == "move_figures":
        game.figure("army")
    return game.space(space).game


def building():
    builder = {"row": slot(5, "industry"), "trade": {"industry": 2}, "resources": ["oil", "oil", "diamond"]}
    return table(builder, on_offer=["petra"], aged=["petra"]).card("industry")


def trading():
    game = table({"row": ["economy"], "caravans": ["2,0"]}, {"cities": ["3,0"]})
    return game.card("economy").space("3,0").card("science").card("science")


def exploring():
    scenario = {"spaces": [{"at": ["0,0"], "radius": 6, "capital_tile": True}]}
    game = table({"row": ["economy"], "caravans": ["6,0"]}, **scenario)
    return game.card("economy").option("explore").game


WITH_A_MOVE_OF_KIND = {
    "pick_card": lambda: table().game,
    "pick_space": lambda: table().card("culture").game,
    "pick_figure": lambda: table({"row": ["iron_working"], "armies": ["1,0"]}).card("military").game,
    "pick_component": lambda: table({"row": ["science"]}).card("science").game,
    "pick_player": lambda: table({"leader": "poland"}, {"leader": "china"}, {"leader": "aztec"}).game,
    "pick_diplomacy": lambda: trading().game,
    "pick_option": lambda: table({"row": ["growth"], "tokens": ["1,0"]}).card("growth").game,
    "place_tile": exploring,
    "spend": fight,
    "done": lambda: building().game,
}


def after_rounds(rounds, names):
    game, bot = (
        roundhouse.new_game("civilization", names, seed=3, map="ready_made"),
        roundhouse.bot("standard", 3),
    )
    while game.round <= rounds:
        game.play(bot.choose(game.view(game.next_seat)))
    return game


def show(page, player, game):
    """Opens a game of this process with the player in every seat, and gives its path."""
    imported = player.post("/v1/games/import?private=false", content=game.export()).raise_for_status().json()
    path = f"/v1/games/{imported['id']}"
    page.goto(address(path))
    wait_for_version(page, player.read(path)["version"])
    return path
