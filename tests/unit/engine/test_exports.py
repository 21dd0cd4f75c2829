import json

import pytest
from click.testing import CliRunner

import roundhouse
from roundhouse.cli import main
from roundhouse_operations.rules.exports.reading import MAX_ACTIONS, read
from roundhouse_t1882.exports import drawn

BUY_HB = {"type": "bid", "entity": 1, "entity_type": "player", "company": "HB", "price": 20}
BEN_PASSES = {"type": "pass", "entity": 2, "entity_type": "player"}
BEN_BIDS = {"type": "bid", "entity": 2, "entity_type": "player", "company": "CP", "price": 200}
UNDO, REDO, CHAT = {"type": "undo"}, {"type": "redo"}, {"type": "message", "message": "hello"}


def export(*actions, **fields):
    game = {"title": "1882", "id": 4, "players": [{"id": 1, "name": "Ana Sá"}, {"id": 2, "name": "Ben"}]}
    numbered = [{"id": id, **action} for id, action in enumerate(actions, 1)]
    return json.dumps(game | {"actions": numbered} | fields, ensure_ascii=False).encode()


def test_the_seed_draws_the_set_up_as_18xx_games_does():
    assert drawn(4) == ("4", "HBR")


@pytest.mark.parametrize(
    "fields",
    [
        {"id": 9, "settings": {"seed": 4}},
        {"id": 9, "settings": {"seed": "4"}},
        {"id": "hs_abc_4", "settings": {"seed": ""}},
    ],
)
def test_the_seed_is_the_setting_or_else_the_digits_of_the_id(fields):
    state = roundhouse.import_game(export(**fields)).view().state

    assert (state.rebellion_train, state.bonus_share) == ("4", "HBR")


@pytest.mark.parametrize(
    ("actions", "standing"),
    [
        ([BUY_HB, BEN_PASSES, CHAT, UNDO], [1]),
        ([BUY_HB, BEN_PASSES, UNDO, CHAT, REDO], [1, 2]),
        ([BUY_HB, BEN_PASSES, UNDO, UNDO, REDO], [1]),
        ([BUY_HB, BEN_PASSES, UNDO, BEN_BIDS], [1, 4]),
        ([BUY_HB, BEN_PASSES, UNDO | {"action_id": 0}], []),
        ([BUY_HB, BEN_PASSES, {"type": "program_disable"}, UNDO], [1, 2]),
        ([BUY_HB, {"type": "program_share_pass", "auto_actions": [BEN_PASSES]}], [1, 2]),
    ],
)
def test_only_what_survives_undo_is_replayed(actions, standing):
    assert [entry.id for entry in read(export(*actions), ["1882"]).entries] == standing


def test_automatic_actions_are_played_after_their_parent():
    game = roundhouse.import_game(export(BUY_HB | {"auto_actions": [BEN_BIDS]}))

    assert "Ben bids $200 on CP." in game.log()


def test_a_file_cut_off_anywhere_is_called_truncated():
    data = json.dumps(json.loads(export(BUY_HB, loaded=False, note=None, share=-1.5e3))).encode()
    for length in range(1, len(data)):
        with pytest.raises(roundhouse.Refusal, match="truncated"):
            roundhouse.import_game(data[:length])


def test_an_id_written_with_a_point_is_the_same_player():
    assert roundhouse.import_game(export(BUY_HB | {"entity": 1.0})).next_seat == 1


def test_a_player_with_no_id_goes_by_name():
    data = export(BUY_HB | {"entity": "Anna"}, players=[{"name": "Anna"}, {"id": 0, "name": "Ben"}])

    assert roundhouse.import_game(data).next_seat == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(encoding):
    pretty = json.dumps(json.loads(export(BUY_HB)), indent=2, ensure_ascii=False).replace("\n", "\r\n")

    game = roundhouse.import_game(f"{pretty}\r\n\r\n".encode(encoding))

    assert (game.players, game.next_seat) == (("Ana Sá", "Ben"), 1)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (export(BUY_HB)[:-9], "truncated"),
        (export(BUY_HB)[:-1], "truncated"),
        (export(BUY_HB)[:-1] + b",}", "not valid JSON"),
        (export(BUY_HB | {"entity_type": "Player"}), "Action 1 .*'entity_type' is player"),
        (b"<!doctype html>", "not valid JSON"),
        (b"\x81\x8d\xff", "not text"),
        (b"[" * 200_000, "nests too deeply"),
        (b"[]", "not an 18xx.games export"),
        (export(title="1846"), "a game of 1846"),
        (export(title="1889", settings={"optional_rules": ["beginner_game"]}), "1889 .* 'beginner_game'"),
        (export(settings={"optional_rules": ["optional_6_train"]}), "1882 .* 'optional_6_train'"),
        (export(title="1830", settings={"optional_rules": "optional_6_train"}), "must be a list"),
        (export(actions=None), "no list of actions"),
        (export(players=[{"name": "Solo"}]), "2 to 6 players"),
        (export(players=[{"name": "Twin"}] * 2), "same name"),
        (export(settings={"seed": "lucky"}), "settings.seed"),
        (export(actions=[7]), "Action 1 is broken"),
        (export(BUY_HB, REDO), "Action 2 is a redo"),
        (
            export(BUY_HB, {"type": "merge", "entity": 2, "entity_type": "player"}),
            "Action 2 .*no action of the type",
        ),
        (export(BUY_HB | {"price": "20"}), "Action 1 .*'price' must be a whole number"),
        (export(BUY_HB | {"price": 2**40}), "Action 1 .*'price' must be a whole number"),
        (export(BUY_HB | {"entity": 3}), "Action 1 .*no player '3'"),
        (export(BEN_PASSES), "Action 1 .*waits for Ana Sá"),
        (export(*[CHAT] * (MAX_ACTIONS + 1)), "at most 50000 actions"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(roundhouse.Refusal, match=cause):
        roundhouse.import_game(data)


def test_replay_reports_each_file_and_fails_if_any_is_bad(tmp_path):
    (good := tmp_path / "good.json").write_bytes(export(BUY_HB, {"type": "end_game"}))
    (bad := tmp_path / "bad.json").write_bytes(export(BUY_HB, BUY_HB))

    result = CliRunner().invoke(main, ["replay", str(bad), str(tmp_path / "absent.json"), str(good)])

    assert result.exit_code == 1
    assert (
        "bad.json: Action 2 (bid) is refused" in result.stderr
        and "absent.json: No such file" in result.stderr
    )
    assert "ended by agreement in auction" in result.stdout and "1. Ana Sá  $900" in result.stdout
