import itertools
import json
import random

import pytest

from tests.support.gateway.visitor import PASS, messages, refusal


@pytest.fixture(scope="module")
def played(anna):
    game = anna.create(anna, anna, anna)
    anna.play(game, random.Random(3), 12)
    return game


def test_pages_hold_every_version_once_and_in_order(played, anonymous):
    updates, more = [], True
    while more:
        page = anonymous.read(f"{played}/events", after=len(updates), limit=5)
        assert 1 <= len(page["events"]) <= 5
        updates, more = updates + page["events"], page["has_more"]

    assert [update["version"] for update in updates] == list(range(1, anonymous.read(played)["version"] + 1))
    assert updates == anonymous.read(f"{played}/events")["events"]
    assert sum("move" in update for update in updates) == 12


def test_nothing_follows_the_latest_version(played, anonymous):
    for after in anonymous.read(played)["version"], 2**31 - 1:
        assert anonymous.read(f"{played}/events", after=after) == {"events": [], "has_more": False}


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ("after=soon", 400),
        ("after=1.5", 400),
        ("after=99999999999", 400),
        ("after=-1", 422),
        ("limit=0", 422),
        ("limit=1001", 422),
    ],
)
def test_a_bad_page_is_refused(played, anonymous, query, status):
    assert refusal(anonymous.get(f"{played}/events?{query}"))[0] == status


def test_a_stream_catches_up_and_then_follows_play(table, anna, anonymous):
    past = anonymous.read(f"{table}/events")["events"]

    with anonymous.listen(table) as response:
        stream = messages(response)
        assert list(itertools.islice(stream, len(past))) == [(update["version"], update) for update in past]
        version = anna.move(table, PASS).json()["version"]
        number, update = next(stream)

    assert number == update["version"] == version
    assert "Anna" in update["facts"][0]["text"]


def test_the_last_event_id_overrides_after(played, anonymous):
    for last in 0, 7:
        with anonymous.listen(played, after=3, headers={"Last-Event-ID": str(last)}) as response:
            assert next(messages(response))[0] == last + 1


def test_an_unknown_game_has_no_stream(anonymous):
    with anonymous.listen("/v1/games/none") as response:
        response.read()

    assert refusal(response) == (404, "unknown_game")


def test_games_that_differ_only_in_the_rebellions_train_look_alike(anna, anonymous):
    def hidden_train(game):
        facts = [fact for update in anna.read(f"{game}/events")["events"] for fact in update["facts"]]
        kinds = [fact["event"]["rail"] for fact in facts if "event" in fact]
        (train,) = [kind["rebellion_hidden"]["train"] for kind in kinds if "rebellion_hidden" in kind]
        return train

    def all_that_is_shown(game):
        view = anna.read(game)
        shown = [
            who.get(game + part).text
            for who in (anna, anonymous)
            for part in ("", "/moves", "/events", "/export")
        ]
        with anonymous.listen(game) as response:
            shown.append(json.dumps(list(itertools.islice(messages(response), view["version"]))))
        return [text.replace(view["id"], "").replace(view["seed_hash"], "") for text in shown]

    # Nobody may choose a hidden train, so deal games until two differ, which only their ends tell.
    seen = {}
    for _ in range(20):
        game = anna.create(anna, anna, anna, options={"rail": {"bonus_share": "CPR"}})
        anna.play(game, random.Random(4), 25)
        shown = all_that_is_shown(game)
        anna.end(game)
        seen[hidden_train(game)] = shown
        if len(seen) == 2:
            break

    one, other = seen.values()
    assert one == other
