"""A client with no rules offers, draws and reviews a game of 1882."""

import pytest

import roundhouse
from roundhouse_proto.rail.v1.moves_pb2 import RunTrains
from tests.support.gateway.visitor import refusal


@pytest.fixture(scope="module")
def played(anna):
    """A game at its seventh run, in which every other run left a train at home; and each run's figures."""
    game, bot, runs = roundhouse.new_game("1882", 3, seed=1), roundhouse.bot("standard", seed=1), []
    while True:
        listed = [move.message for move in game.moves() if isinstance(move.message, RunTrains)]
        if not listed:
            game.play(bot.choose(game.view(game.next_seat)))
        elif len(runs) == 6:
            created = anna.post("/v1/games/import?private=false", content=game.export()).raise_for_status()
            return f"/v1/games/{created.json()['id']}", runs
        else:
            best, idle = [route.revenue for route in listed[0].routes], len(runs) % 2
            game.play(RunTrains(routes=listed[0].routes[idle:]))
            runs.append((sum(best[idle:]), sum(best[:idle])))


@pytest.fixture(scope="module")
def printed(anonymous):
    return anonymous.read("/v1/titles/1882/components")["rail"]


def listed_run(anna, game):
    return next(move for move in anna.read(f"{game}/moves")["moves"] if "run_trains" in move["move"]["rail"])


def test_a_listed_move_says_what_it_concerns_and_costs(anna, table):
    details = anna.read(f"{table}/moves")["moves"][0]["details"]

    assert (details["subjects"], details["cost"]) == ([{"kind": "private", "id": "HB"}], 20)


def test_each_run_shows_the_money_left_on_the_table(anonymous, played):
    game, figures = played
    runs = anonymous.read(f"{game}/runs")["runs"]

    assert [(run["revenue"], run["missed"]) for run in runs[:6]] == figures
    assert any(missed for _, missed in figures)
    assert anonymous.read(f"{game}/runs", after=runs[1]["version"]) == {"runs": runs[2:], "has_more": False}


def test_a_past_position_has_the_best_run_of_its_time(anonymous, played):
    run = anonymous.read(f"{played[0]}/runs")["runs"][0]
    then = anonymous.read(f"{played[0]}/position", version=run["version"] - 1)

    assert anonymous.post("/v1/routes", json=then["position"]).json() == run["best"]


def test_the_hexes_of_a_route_name_one_piece_of_track_in_each(anna, played, printed):
    hexes, tiles = ({each["id"]: each for each in printed[kind]} for kind in ("hexes", "tiles"))
    laid = {tile["hex"]: tile for tile in anna.read(played[0])["state"]["rail"]["tiles"]}
    routes = listed_run(anna, played[0])["move"]["rail"]["run_trains"]["routes"]

    assert routes
    for way in (route["hexes"] for route in routes):
        for at, hex in enumerate(way):
            face = (tiles[laid[hex]["tile"]] if hex in laid else hexes[hex])["face"]
            turn = laid[hex]["rotation"] if hex in laid else 0
            beside = way[max(0, at - 1) : at] + way[at + 1 : at + 2]
            edges = {(hexes[hex]["neighbours"].index(other) - turn) % 6 for other in beside}
            pieces = [set(s["edges"]) for s in face["stops"]] + [
                {t["from_edge"], t["to_edge"]} for t in face["track"]
            ]
            assert sum(edges <= piece for piece in pieces) == 1


def test_the_components_say_which_lays_a_position_may_have(anonymous, printed):
    lays = next(hex["lays"] for hex in printed["hexes"] if hex["id"] == "C3")
    board = {"phase": "2", "corporation": "CPR"}

    for laid in (f"{tile}/{turn}" for tile in ("57", "9") for turn in range(6)):
        assert anonymous.post("/v1/routes", json=board | {"tiles": {"C3": laid}}).is_success == (laid in lays)
    assert any(laid.startswith("57/") for laid in lays)


def test_picked_stops_become_a_run_that_can_be_posted(anna, anonymous, played):
    game, _ = played
    best = anna.post(f"{game}/trace", json={"complete": True}).json()["answer"]
    assert best["revenue"] == listed_run(anna, game)["details"]["rail"]["revenue"]
    first = best["routes"][0]
    picks = [
        {"train": first["train"], "stops": [{"hex": s["hex"], "index": s["index"]} for s in first["stops"]]}
    ]
    traced = anna.post(f"{game}/trace", json={"routes": picks}).json()
    free = {"position": anonymous.read(f"{game}/position")["position"], "routes": picks}

    assert anonymous.post("/v1/routes/trace", json=free).json() == traced["answer"]
    assert refusal(anna.post(f"{game}/trace", json={"routes": picks * 5})) == (422, "position_pin_no_train")
    posted = anna.move(game, traced["move"], traced["version"])
    assert posted.status_code == 200, posted.text
    assert anonymous.read(f"{game}/runs")["runs"][-1]["revenue"] == first["revenue"]


def test_each_rounds_scores_are_the_worth_of_its_time(anonymous, played):
    game, _ = played
    rounds = anonymous.read(f"{game}/scores")["rounds"]

    assert [each["round"] for each in rounds[:3]] == ["auction", "SR 1", "OR 1.1"]
    for each in rounds[0], rounds[2], rounds[-1]:
        players = anonymous.read(game, version=each["version"])["state"]["rail"]["players"]
        assert each["scores"] == [player["worth"] for player in players]


def test_a_game_that_has_not_started_has_no_scores_and_no_runs(anna, ben):
    game = anna.create(anna, ben)

    assert (anna.read(f"{game}/scores")["rounds"], anna.read(f"{game}/runs")["runs"]) == ([], [])


def test_a_position_needs_a_corporation_and_a_game_of_1882(anna, table):
    assert refusal(anna.get(f"{table}/position")) == (409, "nobody_operating")
    assert refusal(anna.get(f"{table}/position?corporation=X")) == (422, "unknown_corporation")
    assert anna.read(f"{table}/position", corporation="GT")["position"]["corporation"] == "GT"
    assert refusal(anna.get(f"{anna.create(anna, anna, title='civilization')}/runs")) == (409, "no_trains")
