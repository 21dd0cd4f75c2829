"""Seeded schedules of absence, time-outs, bans, substitutes, corrections and outages, on a whole platform.

Nobody gains by not playing, all views agree, and undoing a correction restores everything. These hold
whatever the timing, so the test goes by the moves that were acknowledged.
"""

import os
import random
import signal
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest

from roundhouse_eventstore.games.seats import RATED_MOVES
from tests.support.gateway.visitor import Visitor
from tests.support.platform import Platform, roundhouse
from tests.support.results.views import agreed_views, holder
from tests.support.tournaments.events import Event
from tests.support.waiting import eventually

MOVES_BEFORE_LEAVING = {"absent": 0, "only comes": 0, "leaves early": 1, "leaves late": 7, "plays": 10_000}


class Schedule:
    def __init__(self, platform, seed, round_seconds):
        self.platform, self.chance = platform, random.Random(seed)
        chance = self.chance
        regulations = {
            "rated": True,
            "round_seconds": round_seconds,
            "no_show_seconds": chance.choice([0, 2]),
        }
        regulations |= chance.choice([{"format": "league", "rounds": 2}, {"rounds": 2}, {"rounds": 1}])
        if policy := chance.choice([None, "forfeit", "bot", "default_move"]):
            regulations["clock"] = {"live": {"bank_seconds": 2, "increment_seconds": 1}, "on_timeout": policy}
        self.event = Event(Visitor(platform.url, "Organiser"), table_size=chance.randint(2, 4), **regulations)
        self.event.with_players(chance.randint(2, 5))
        if chance.random() < 0.3:
            self.event.with_bots(1)
        self.habits = {player: self._habit() for player in self.event.players.values()}
        self.mishaps = chance.sample([self._ban, self._substitute, self._withdraw], chance.randint(0, 2))
        self.tried, self.moved, self.came, self.banned = Counter(), set(), set(), set()

    def run(self):
        self.event.start()
        started = time.monotonic()
        while self._read(self.event.organiser, self.event.path).get("stage") != "finished":
            assert time.monotonic() < started + 240
            for player in list(self.habits):
                for table in self._read(player, self.event.path).get("own_tables", ()):
                    self._act(player, table["game"])
            if self.mishaps and time.monotonic() > started + 1.5:
                self.mishaps.pop()(self.chance.choice(sorted(self.event.players)))
            time.sleep(0.05)

    def check(self):
        """Gives the endings that came up."""
        seen = agreed_views(self.event)
        for table in seen["tables"]:
            self._check_nobody_gains(table)
        assert self.banned.isdisjoint(seen["winners"])
        for table in seen["tables"]:
            for _ in range(2):
                self._correct(table)
                agreed_views(self.event)
            self.event.command("correct_result", game=table["game"], result=table["result"])
        assert agreed_views(self.event) == seen
        return [table["outcome"]["ending"] for table in seen["tables"]]

    def _check_nobody_gains(self, table):
        game, outcome = table["game"], table["outcome"]
        for seat, result in zip(self.event.game(table)["seats"], outcome["seats"], strict=True):
            if player := holder(seat):
                moves = self.tried[game, result["seat"]]
                assert result["forfeited"] or moves or (game, player) in self.came
                assert not result["rated"] or moves >= RATED_MOVES
                assert result["kind"] != "absent" or (game, result["seat"]) not in self.moved
        scoring = [seat["place"] for seat in outcome["seats"] if not seat["forfeited"]]
        assert all(seat["place"] > max(scoring, default=0) for seat in outcome["seats"] if seat["forfeited"])
        assert not (outcome["rated"] and outcome["ending"] in ("walkover", "abandoned"))

    def _act(self, player, game):
        path = f"/v1/games/{game}"
        if self.habits[player] != "absent" and (game, player.id) not in self.came:
            response = player.post(f"{path}/accept")
            # A call that timed out may have been stored.
            if response.is_success or response.status_code == 503:
                self.came.add((game, player.id))
        listed = self._read(player, f"{path}/moves")
        if moves := listed.get("moves"):
            seat = moves[-1]["seat"]
            if self.tried[game, seat] < MOVES_BEFORE_LEAVING[self.habits[player]]:
                response = player.move(path, moves[-1]["move"], listed["version"])
                self.tried[game, seat] += response.is_success or response.status_code == 503
                if response.is_success:
                    self.moved.add((game, seat))

    def _correct(self, table):
        seats = self.chance.sample(range(len(table["entrants"])), len(table["entrants"]))
        cached = self.chance.randint(0, len(seats))
        result = [{"seat": seat, "place": place, "score": 100 - place} for place, seat in enumerate(seats, 1)]
        self.event.command(
            "correct_result",
            game=table["game"],
            result=result,
            reinstated=seats[:cached],
            forfeited=seats[cached:],
        )

    def _habit(self):
        return self.chance.choice([*MOVES_BEFORE_LEAVING, "plays", "plays"])

    def _ban(self, entrant):
        player = self.event.players[entrant]
        roundhouse("ban", player.id, "--data", self.platform.data)
        if self._is_out(entrant, player):
            self.banned.add(entrant)

    def _is_out(self, entrant, player):
        """False if the tournament ended first, or the entrant has a substitute."""
        lines = self._read(self.event.organiser, f"{self.event.path}/standings").get("standings", ())
        running = self._read(self.event.organiser, self.event.path).get("stage") == "running"
        held = any(line["player"] == player.id and line["withdrawn"] for line in lines)
        return running and held and not self.mishaps

    def _substitute(self, entrant):
        substitute = eventually(self._new_guest)
        self.habits[substitute] = self._habit()
        self.event.order("substitute", entrant=entrant, player=substitute.id)

    def _new_guest(self):
        with suppress(httpx.HTTPStatusError):
            return Visitor(self.platform.url, "Substitute")

    def _withdraw(self, entrant):
        self.event.players[entrant].post(f"{self.event.path}/withdraw")

    def _read(self, player, path):
        """Empty in an outage, and for a player who is banned."""
        response = player.get(path)
        return response.json() if response.is_success else {}


class Concession(Schedule):
    """Two players, of whom one resigns. Chance seldom gets a leaver far enough before a clock runs out."""

    def __init__(self, platform):
        self.platform, self.chance = platform, random.Random(0)
        self.event = Event(Visitor(platform.url, "Organiser"), table_size=2, rated=True, rounds=1)
        self.event.with_players(2)
        self.habits = dict.fromkeys(self.event.players.values(), "plays")
        self.mishaps, self.tried, self.moved, self.came, self.banned = [], Counter(), set(), set(), set()

    def _act(self, player, game):
        super()._act(player, game)
        if min(self.tried[game, 0], self.tried[game, 1]) > RATED_MOVES:
            player.post(f"/v1/games/{game}/resign")


def play_schedules(platform, seeds, round_seconds=6):
    """Side by side, through one outage. Gives the endings that came up."""
    schedules = [*(Schedule(platform, seed, round_seconds) for seed in seeds), Concession(platform)]
    victim = platform.pids[random.Random(seeds[0]).choice(["market", "operations", "tournaments", "redis"])]
    with ThreadPoolExecutor(len(schedules)) as pool:
        runs = [pool.submit(schedule.run) for schedule in schedules]
        eventually(lambda: all(each.event.summary()["stage"] != "registration" for each in schedules))
        time.sleep(1)
        os.kill(victim, signal.SIGSTOP)
        try:
            time.sleep(2.5)
        finally:
            os.kill(victim, signal.SIGCONT)
        for run in runs:
            run.result()
    return {ending for schedule in schedules for ending in schedule.check()}


@pytest.mark.long
def test_nobody_gains_by_not_playing_all_views_agree_and_corrections_can_be_undone(tmp_path):
    with Platform(tmp_path) as platform:
        assert len(play_schedules(platform, range(5)) - {"conceded"}) > 1


@pytest.mark.long
@pytest.mark.timeout(900)
def test_the_same_holds_over_many_schedules(tmp_path):
    with Platform(tmp_path) as platform:
        endings = set().union(*(play_schedules(platform, range(at, at + 8), 12) for at in range(5, 53, 8)))

    assert endings >= {"adjudicated", "conceded", "walkover", "abandoned"}
