import random
from concurrent.futures import ThreadPoolExecutor

from tests.support.gateway.visitor import PASS, refusal
from tests.support.hot_seat import HotSeat, kind


def test_only_the_seat_to_act_has_moves(table, anna, ben, visitor):
    listed = anna.read(f"{table}/moves")

    assert listed["version"] == anna.read(table)["version"]
    assert {(move["seat"], move["move"]["seat"]) for move in listed["moves"]} == {(0, 0)}
    assert ben.read(f"{table}/moves") == visitor("Cleo").read(f"{table}/moves") == listed | {"moves": []}


def test_a_move_of_the_other_title_is_refused_and_changes_nothing(anna):
    games = [anna.create(anna, anna, title=title) for title in ("1882", "civilization")]
    listed = [anna.read(f"{game}/moves") for game in games]

    for game, ours, theirs in zip(games, listed, reversed(listed), strict=True):
        assert refusal(anna.move(game, theirs["moves"][0]["move"])) == (422, "wrong_title")
        assert anna.read(f"{game}/moves") == ours


def test_a_move_answers_with_the_version_at_which_play_is_back_with_a_player(anna):
    game, rng, steps = anna.create(anna, anna, anna), random.Random(1), set()

    for _ in range(80):
        listed = anna.read(f"{game}/moves")
        answer = anna.move(game, rng.choice(listed["moves"])["move"], listed["version"])
        now = anna.read(game)
        assert (answer.status_code, answer.json()["version"], now["status"]) == (
            200,
            now["version"],
            "active",
        )
        steps.add(now["version"] - listed["version"])

    assert max(steps) > 1, "no move was handed over"


def test_a_retry_gets_its_first_answer_after_the_game_has_moved_on(anna):
    game, rng, sent = anna.create(anna, anna, anna), random.Random(2), []
    for number in range(60):
        listed = anna.read(f"{game}/moves")
        request = (rng.choice(listed["moves"])["move"], listed["version"], f"key {number}")
        sent.append((request, anna.move(game, *request).json()))
    before = anna.read(game)

    assert [anna.move(game, *request).json() for request, _ in sent] == [answer for _, answer in sent]
    assert anna.read(game) == before


def test_a_key_cannot_serve_a_second_move(table, anna):
    anna.move(table, PASS, key="once").raise_for_status()

    assert refusal(anna.move(table, PASS, key="once")) == (422, "idempotency_key_reused")


def test_of_moves_sent_at_one_version_exactly_one_wins(table, anna):
    listed = anna.read(f"{table}/moves")

    with ThreadPoolExecutor(8) as pool:
        answers = list(
            pool.map(lambda each: anna.move(table, each["move"], listed["version"]), listed["moves"])
        )

    assert sorted(answer.status_code for answer in answers) == [200] + [409] * (len(answers) - 1)
    assert len(answers) > 1


def test_each_kind_of_bad_move_has_its_status_and_changes_nothing(table, anna, ben, anonymous, visitor):
    before = anna.read(table)
    version = before["version"]

    assert refusal(anna.move(table, {})) == (400, "empty_move")
    assert refusal(anna.move(table, {"rail": {"dance": {}}})) == (400, "unknown_field")
    assert refusal(anonymous.move(table, PASS)) == (401, "no_token")
    assert refusal(visitor("Cleo").move(table, PASS)) == (403, "not_seated")
    assert refusal(ben.move(table, {"seat": 0, **PASS})) == (403, "not_your_seat")
    assert refusal(anna.move("/v1/games/none", PASS, version)) == (404, "unknown_game")
    assert refusal(anna.move(table, PASS, version - 1)) == (409, "stale_version")
    assert refusal(anna.move(table, PASS, version + 1)) == (409, "stale_version")
    assert refusal(anna.move(table, {"rail": {"finish_building": {}}})) == (422, "wrong_step")
    assert anna.read(table) == before


def test_a_move_out_of_turn_is_told_whose_turn_it_is(table, ben):
    response = ben.move(table, PASS)

    assert refusal(response) == (422, "out_of_turn")
    assert "Anna" in response.json()["detail"]
    assert response.json()["phrase"]["arguments"] == [{"name": "player", "seat": 0}]


def test_the_seat_is_needed_only_where_several_could_be_meant(anna):
    game = anna.create(anna, anna)

    assert anna.move(game, PASS).status_code == 200
    assert refusal(anna.move(game, {"rail": {"vote_to_end": {"agree": True}}})) == (400, "seat_needed")


def test_one_list_holds_the_moves_of_every_service_in_the_turn(platform):
    seat = HotSeat(platform.url)

    # From phase 3 a corporation may buy a private (operations) while it builds (map).
    while not {"finish_building", "buy_private"} <= {
        kind(listed["move"]) for listed in seat.ask("GET", f"{seat.path}/moves")["moves"]
    }:
        request = seat.choose()
        assert request, "the game ended with no list that had both"
        if kind(request["move"]) != "buy_private":  # Or all may be sold before the next corporation builds.
            seat.post(request)
