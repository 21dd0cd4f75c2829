"""What one guest can store, on a platform with a tenth of the usual limits."""

import itertools
import random
import time
from contextlib import closing

import pytest

import roundhouse
from tests.support.gateway.visitor import PASS, Visitor, refusal
from tests.support.platform import Platform


@pytest.fixture(scope="module")
def limited(tmp_path_factory):
    with Platform(tmp_path_factory.mktemp("limited"), ROUNDHOUSE_RATE_LIMIT="0.1") as running:
        yield running


class Guest(Visitor):
    def request(self, *args, **named):
        """Waits out the limits on rates, which are not the subject here."""
        while b'"rate_limited"' in (response := super().request(*args, **named)).content:
            time.sleep(0.1)
        return response


def until_refused(attempt):
    """How many attempts succeeded, and the answer to the next."""
    for count in range(300):
        if not (response := attempt()).is_success:
            return count, response
    raise AssertionError("Nothing was refused.")


@pytest.mark.long
def test_forks_stop_at_the_quota_on_bytes_and_a_repeat_is_free(limited):
    long, rng = roundhouse.new_game("civilization", 2, seed=1), random.Random(1)
    for _ in range(1200):
        long.play(rng.choice(long.moves()))
    with closing(Guest(limited.url, "Ada")) as ada, closing(Guest(limited.url, "Bo")) as bo:
        game = "/v1/games/" + ada.post("/v1/games/import?private=false", content=long.export()).json()["id"]
        last = ada.post(f"{game}/resign", json={}).json()["version"]

        def fork(player, key=""):
            return player.post(f"{game}/fork", json={"version": last}, headers={"Idempotency-Key": key})

        first = fork(ada, "once")
        count, refused = until_refused(lambda: fork(ada))

        assert 5 < count < 20
        assert refusal(refused) == (429, "quota_exceeded")
        assert "5000 kB" in refused.json()["detail"]
        assert refusal(ada.post("/v1/games/import", content=long.export())) == (429, "quota_exceeded")
        assert fork(ada, "once").json() == first.json()
        assert fork(bo).status_code == 201


@pytest.mark.long
def test_new_games_are_counted(limited):
    with closing(Guest(limited.url, "Ada")) as ada:
        body = {"title": "1882", "seats": [{"player": ada.id}] * 2}
        count, refused = until_refused(lambda: ada.post("/v1/games", json=body))

    assert (count, refusal(refused)) == (50, (429, "quota_exceeded"))


@pytest.mark.long
def test_undos_and_votes_run_out_and_play_goes_on(limited):
    with closing(Guest(limited.url, "Ada")) as ada:
        game, agree = ada.create(ada, ada), itertools.cycle([True, False])
        version = ada.move(game, PASS).json()["version"]
        ada.post(f"{game}/undo", json={"version": version}).raise_for_status()
        count, refused = until_refused(
            lambda: ada.move(game, {"seat": 0, "rail": {"vote_to_end": {"agree": next(agree)}}}, version + 1)
        )

        assert (count, refusal(refused)) == (99, (429, "quota_exceeded"))
        version = ada.move(game, PASS).raise_for_status().json()["version"]
        assert refusal(ada.post(f"{game}/undo", json={"version": version})) == (429, "quota_exceeded")
