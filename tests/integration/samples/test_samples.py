"""What any release has stored must always open."""

import gzip
import json
from itertools import islice
from types import SimpleNamespace

import pytest

from roundhouse_eventstore.formats import FORMAT
from tests.samples.support import ARCHIVE, BACKUP, NOTES, done, play, sample, verified, visitor
from tests.support.gateway.visitor import Visitor, messages, refusal
from tests.support.platform import Platform, roundhouse
from tests.support.waiting import eventually

FORMATS = range(1, FORMAT + 1)


@pytest.mark.parametrize("version", FORMATS)
def test_every_format_has_a_sample(version):
    missing = [name for name in (BACKUP, ARCHIVE, NOTES) if not (sample(version) / name).is_file()]
    assert not missing, "Make it with `python -m tests.samples.make`."


@pytest.mark.parametrize("version", FORMATS)
def test_a_sample_opens_whole_and_plays_on(version, tmp_path):
    """One test, as each step changes what the one before looks at."""
    folder, data = sample(version), tmp_path / "data"
    notes = SimpleNamespace(**json.loads(gzip.decompress((folder / NOTES).read_bytes())))
    restored = roundhouse("restore", folder / BACKUP, "--data", data)
    assert restored.returncode == 0, restored.stderr
    # The file as it was written then, in place of the one that the restore made.
    archive = data / "archive.sqlite"
    archive.write_bytes(gzip.decompress((folder / ARCHIVE).read_bytes()))

    with Platform(data, ROUNDHOUSE_ARCHIVE_AFTER_SECONDS="315360000") as platform:
        players = [visitor(platform.url, player) for player in notes.players]
        answers_as_it_did(players[0], notes)
        only_archived_games_need_the_archive(players[0], notes, archive)
        archived_games_stream_and_fork(players[0], notes)
        finished_games_verify(platform, notes)
        plays_on(players, notes)
        erasure_reaches_the_archive(players, notes, archive)


def answers_as_it_did(anna, notes):
    eventually(lambda: len(anna.games("mine")) == len(notes.answers["/v1/games?list=mine"]["games"]))
    for path, answer in notes.answers.items():
        now = done(anna.get(path))
        if path == "/v1/feed":  # The restore adds its own notices.
            kept = [notice for notice in now["notices"] if notice["kind"] != "restored"]
            now |= {"notices": kept, "version": kept[-1]["version"]}
        require_facts(answer, now, path)
    for request in notes.requests:
        again = anna.post(request["path"], json=request["body"], headers={"Idempotency-Key": request["key"]})
        require_facts(request["answer"], done(again), request["path"])
    assert done(Visitor(anna.base_url).post("/v1/accounts/sign-in", json=notes.login))["token"]


def only_archived_games_need_the_archive(anna, notes, archive):
    whole = archive.read_bytes()
    archive.write_bytes(b"not a database" * 1000)
    for name, game in notes.games.items():
        if name in notes.archived:
            assert refusal(anna.get(game)) == (503, "archive_unavailable")
        else:
            done(anna.get(game))
    play([anna], anna.create(anna, anna, anna), 1)
    archive.write_bytes(whole)


def archived_games_stream_and_fork(anna, notes):
    for name in "1882 archived", "civilization archived":
        game = notes.games[name]
        last = notes.answers[game]["version"]
        with anna.listen(game) as stream:
            assert [version for version, _ in islice(messages(stream), last)] == list(range(1, last + 1))
        fork = f"/v1/games/{done(anna.post(f'{game}/fork', json={'version': 2}))['id']}"
        play([anna], fork, 1)


def finished_games_verify(platform, notes):
    for name, game in notes.games.items():
        if name.endswith(("archived", "finished")):
            assert verified(platform, game) > 0


def plays_on(players, notes):
    anna = players[0]
    for game in (game for name, game in notes.games.items() if name.endswith("in play")):
        play(players, game, 2)
        assert anna.read(game)["version"] >= notes.answers[game]["version"] + 2

    chat = f"{notes.games['civilization archived']}/chat"
    done(anna.post(chat, json={"text": "Well played"}))
    assert [line["text"] for line in anna.read(chat)["lines"]] == ["Good luck", "Ben was here", "Well played"]

    play(players, notes.games["second table"], 1000)
    eventually(lambda: anna.read(notes.tournament)["stage"] == "finished")


def erasure_reaches_the_archive(players, notes, archive):
    anna, ben, cleo = players
    assert b"Ben was here" in archive.read_bytes()
    assert b"anna (1)" in archive.read_bytes()  # Among the names of the game that Cleo imported.
    for player in ben, cleo:
        done(player.post("/v1/players/me/delete", json={}))
    eventually(lambda: not any(words in archive.read_bytes() for words in (b"Ben was here", b"anna (1)")))
    chat = anna.read(f"{notes.games['civilization archived']}/chat")
    assert [line["text"] for line in chat["lines"]] == ["Good luck", "Well played"]


def require_facts(then, now, where):
    """Answers may gain fields, and sentences may be reworded."""
    if isinstance(then, dict):
        for key, value in then.items():
            require_facts(value, now[key], f"{where} {key}")
    elif isinstance(then, list):
        assert len(then) == len(now), where
        for number, pair in enumerate(zip(then, now, strict=True)):
            require_facts(*pair, f"{where} {number}")
    elif not (isinstance(then, str) and " " in then):
        assert then == now, where
