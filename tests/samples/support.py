"""What the samples' maker and their test share."""

import random
from pathlib import Path

from roundhouse.client import Client
from roundhouse.verify import verify_game
from tests.support.gateway.visitor import Visitor
from tests.support.waiting import eventually

FOLDER = Path(__file__).parent
BACKUP, ARCHIVE, NOTES = "store.backup", "archive.sqlite.gz", "notes.json.gz"


def sample(format_version):
    return FOLDER / f"format-{format_version}"


def visitor(url, player):
    client = Visitor(url)
    client.id = player["id"]
    client.headers["Authorization"] = f"Bearer {player['token']}"
    return client


def done(response):
    assert response.is_success, f"{response.url}: {response.text}"
    return response.json()


def settled(player, game):
    return eventually(lambda: (seen := player.read(game))["status"] != "settling" and seen)


def verified(platform, game):
    """The number of events that follow from a finished game's seed and moves. Any other is refused."""
    id = game.rpartition("/")[2]
    with Client(platform.url) as client:
        return verify_game(client.game(id), client.options(id), client.events(id))


def play(players, game, moves):
    """Whoever is next makes a listed move, that many times or to the end."""
    chance, by_id = random.Random(1882), {player.id: player for player in players}
    for _ in range(moves):
        seen = settled(players[0], game)
        if seen["finished"]:
            return
        mover = by_id[seen["seats"][seen["to_act"][0]]["player"]]
        listed = mover.read(f"{game}/moves")
        done(mover.move(game, chance.choice(listed["moves"])["move"], listed["version"]))
    settled(players[0], game)
