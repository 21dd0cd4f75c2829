"""Makes the sample of today's format: `python -m tests.samples.make`. A sample is never made again.

It holds a backup, the archive's own file, and what the gateway answered before anything was archived.
The passwords and tokens in it open nothing else.
"""

import asyncio
import gzip
import json
import shutil
import sys
import tempfile
from pathlib import Path

from roundhouse.storage.locate import store_settings
from roundhouse_eventstore.formats import FORMAT
from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.streams.store import EventStore
from roundhouse_lobby.service.archiver import Archiver
from tests.samples.support import ARCHIVE, BACKUP, NOTES, done, play, sample, settled
from tests.support.clocks.room import live
from tests.support.gateway.rail_games import all_pass, in_stock_round, listed
from tests.support.gateway.visitor import PASS, Visitor
from tests.support.platform import Platform, roundhouse
from tests.support.tournaments.events import QUICK, Event
from tests.support.waiting import eventually, until

TO_THE_END = 1000
LOGIN = {"username": "anna", "password": "eight wet locomotives"}
ARCHIVED = ("1882 archived", "civilization archived", "imported", "cancelled", "first table")


def fill(url):
    anna, ben, cleo = players = [Visitor(url, name) for name in ("Anna", "Ben", "Cleo")]
    done(anna.post("/v1/accounts", json=LOGIN))
    games, requests = {}, []

    def keyed(path, body):
        request = {"path": path, "body": body, "key": f"key-{len(requests)}"}
        answer = done(anna.post(path, json=body, headers={"Idempotency-Key": request["key"]}))
        requests.append(request | {"answer": answer})
        return answer

    for state in "archived", "finished", "in play":
        body = {"title": "1882", "seats": [{"player": anna.id}] * 3}
        games[f"1882 {state}"] = game = f"/v1/games/{keyed('/v1/games', body)['id']}"
        listed = anna.read(f"{game}/moves")
        keyed(f"{game}/moves", {"version": listed["version"], "move": listed["moves"][0]["move"]})
        leave_orders(anna, game)
        if state != "in play":
            anna.end(game)

        # One round can be over in three moves.
        set_up = {"title": "civilization"} if state == "in play" else QUICK
        games[f"civilization {state}"] = game = anna.create(anna, ben, rated=True, **set_up)
        done(ben.post(f"{game}/accept"))
        play(players, game, 3 if state == "in play" else TO_THE_END)
        keyed(f"{game}/chat", {"text": "Good luck"})
        done(ben.post(f"{game}/chat", json={"text": "Ben was here"}))

    games |= games_with_powers(anna, ben)

    file = anna.get(f"{games['1882 archived']}/export").raise_for_status().content
    games["imported"] = f"/v1/games/{done(cleo.post('/v1/games/import?private=false', content=file))['id']}"
    if not settled(cleo, games["imported"])["finished"]:
        cleo.end(games["imported"])
    games["cancelled"] = anna.create(anna, ben)
    done(anna.post(f"{games['cancelled']}/cancel"))

    event = Event(anna, **QUICK, format="league", rounds=2, table_size=2, rated=True)
    for player in ben, cleo:
        done(player.post(f"{event.path}/enter"))
    event.start()
    games["first table"], games["second table"] = (f"/v1/games/{event.tables(n)[0]['game']}" for n in (1, 2))
    play(players, games["first table"], TO_THE_END)
    eventually(lambda: len(ben.read(f"/v1/ratings/civilization/{ben.id}")["games"]) == 3)

    disputed = dispute(anna, games)
    games["waiting for a link"] = f"/v1/games/{done(anna.post('/v1/games', json=for_a_link(anna)))['id']}"
    guest = Visitor(url, "Guest")
    games["a merged guest's"] = guest.create(guest, guest)
    done(guest.post("/v1/accounts/sign-in", json=LOGIN))
    eventually(lambda: games["a merged guest's"] in anna.games("mine"))

    return {
        "players": [{"id": player.id, "token": player.token} for player in players],
        "login": LOGIN,
        "games": games,
        "archived": ARCHIVED,
        "tournament": event.path,
        "requests": requests,
        "answers": {path: done(anna.get(path)) for path in questions(games, event.path, disputed)},
    }


def games_with_powers(anna, ben):
    """Optional rules, a private sold between players, and moves out of turn, with and without a clock."""
    options = {"rail": {"optional_rules": ["optional_6_train"]}}
    sold = in_stock_round("1830", anna, anna, options=options)
    all_pass([anna, anna], sold)
    done(anna.move(sold, listed(anna, sold, "offer_for_private")[0]))
    done(anna.move(sold, {"rail": {"answer_offer": {"accept": True}}}))
    done(anna.move(sold, listed(anna, sold, "exchange_private")[0]))
    anna.end(sold)

    timed = in_stock_round("1889", anna, ben, clock=live(3600, 30))
    done(anna.move(timed, listed(anna, timed, "exchange_private")[0]))
    done(ben.move(timed, PASS))
    done(ben.move(timed, listed(ben, timed, "lay_private_tile")[0]))
    done(ben.post(f"{timed}/resign", json={}))
    return {
        "1830 finished": sold,
        "1889 finished": timed,
        "1830 in play": in_stock_round("1830", anna, ben),
        "1889 in play": in_stock_round("1889", anna, ben),
    }


def dispute(anna, games):
    """A tournament with a rewind, a deleted entrant, an absent one, a deadline and a correction."""
    clock = {"live": {"bank_seconds": 3600, "increment_seconds": 5}}
    event = Event(anna, title="civilization", round_seconds=10, clock=clock).with_players(3).start()
    [table] = event.tables()
    game, first, second, third = table["game"], *(event.players[each] for each in table["entrants"])
    games["corrected table"] = path = f"/v1/games/{game}"
    start = settled(anna, path)["version"]
    play([first, second, third], path, 1)
    event.command("rewind", game=game, to_version=start)
    done(third.post("/v1/players/me/delete", json={}))
    event.finished()
    result = [{"seat": seat, "place": seat + 1, "score": 9 - seat} for seat in range(3)]
    event.command("correct_result", game=game, result=result, reinstated=[0, 1])
    return event.path


def for_a_link(anna):
    return {"title": "civilization", "private": True, "seats": [{"player": anna.id}, {"link": True}]}


def leave_orders(anna, game):
    """Plays to the first stock round, and leaves a programme there that has stopped."""
    while True:
        play([anna], game, 1)
        seen = anna.read(game)
        seat = (seen["to_act"][0] + 1) % 3
        orders = {"version": seen["version"], "seat": seat, "orders": {"keep_passing": {}}}
        if anna.post(f"{game}/programme", json=orders).is_success:
            done(anna.post(f"{game}/programme/clear", json={"seat": seat}))
            return


def questions(games, *tournaments):
    yield from ("/v1/players/me", "/v1/feed", "/v1/games?list=mine", "/v1/ratings/civilization")
    for tournament in tournaments:
        yield from (tournament, f"{tournament}/standings", f"{tournament}/rounds/1")
    for name, game in games.items():
        yield from (game, f"{game}/events", f"{game}/chat")
        if name not in ("cancelled", "waiting for a link"):
            yield from (f"{game}?version=1", f"{game}/scores")
        if name.startswith("1882"):
            yield from (f"{game}/programme?seat={seat}" for seat in range(3))
        if name in ("1830 in play", "1889 in play"):
            yield f"{game}/moves"
        if name.endswith(("archived", "finished")):
            yield f"{game}/export"


async def archive(data, games):
    with store_settings(data) as settings:
        store = EventStore.open(settings)
        for name in ARCHIVED:
            game = games[name].rpartition("/")[2]
            await until(lambda game=game: Archiver(GameLog(store), after_seconds=0).archive_if_due(game))
        await store.close()


def main():
    folder = sample(FORMAT)
    if folder.exists():
        sys.exit(f"{folder} exists, and must stay as it is.")
    with tempfile.TemporaryDirectory() as scratch, Platform(Path(scratch, "data")) as platform:
        made = Path(scratch, "made")
        made.mkdir()
        notes = fill(platform.url)
        asyncio.run(archive(platform.data, notes["games"]))
        backup = roundhouse("backup", made / BACKUP, "--data", platform.data)
        assert backup.returncode == 0, backup.stderr
        (made / ARCHIVE).write_bytes(gzip.compress((platform.data / "archive.sqlite").read_bytes()))
        (made / NOTES).write_bytes(gzip.compress(json.dumps(notes).encode()))
        shutil.move(made, folder)


if __name__ == "__main__":
    main()
