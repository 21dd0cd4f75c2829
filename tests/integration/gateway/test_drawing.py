"""What a client draws from: the components, and the table at any version."""

import random

from tests.support.gateway.visitor import refusal


def by_id(components):
    return {component["id"]: component for component in components}


def test_a_past_version_shows_the_table_as_it_stood_and_no_secret(anna, anonymous):
    game, rng, seen = anna.create(anna, anna), random.Random(1), []
    for _ in range(4):
        seen.append(anonymous.read(game))
        anna.play(game, rng, 1)

    assert [anonymous.read(game, version=then["version"]) for then in seen] == seen
    assert {then["seed"] for then in seen} == {""}


def test_a_finished_game_was_not_finished_at_its_start(anna):
    game = anna.create(anna, anna)
    start = anna.read(game)
    anna.end(game)

    assert anna.read(game, version=start["version"]) == start | {"seed": anna.read(game)["seed"]}


def test_a_version_that_the_game_has_not_had_is_not_found(anna, table):
    for version in -1, 0, 999:
        assert refusal(anna.get(table, params={"version": version})) == (404, "unknown_version")


def test_neighbouring_hexes_agree_on_their_edge_and_its_river(anonymous):
    hexes = by_id(anonymous.read("/v1/titles/1882/components")["rail"]["hexes"])

    assert any(any(place["rivers"]) for place in hexes.values())
    for place in hexes.values():
        for edge, beyond in enumerate(place["neighbours"]):
            if beyond:
                assert hexes[beyond]["neighbours"][(edge + 3) % 6] == place["id"]
                assert hexes[beyond]["rivers"][(edge + 3) % 6] == place["rivers"][edge]


def test_tiles_trains_and_the_market_are_as_printed(anonymous):
    box = anonymous.read("/v1/titles/1882/components")["rail"]
    tiles, trains = by_id(box["tiles"]), by_id(box["trains"])

    (straight,) = tiles["9"]["face"]["track"]
    assert (straight["from_edge"], straight["to_edge"], straight["curve"]["radius"]) == (0, 3, 0)
    assert straight["curve"]["points"][::4] == [{"x": 0, "y": y} for y in (43.3, 0, -43.3)]
    assert [(stop["kind"], stop["edges"]) for stop in tiles["57"]["face"]["stops"]] == [("city", [0, 3])]
    assert (trains["2"]["stops"], "stops" in trains["D"]) == (2, False)
    assert [cell["cell"]["price"] for cell in box["market"] if cell["zone"] == "end"] == [350]


def test_the_box_says_how_many_can_play(anonymous):
    boxes = [anonymous.read(f"/v1/titles/{title}/components") for title in ("1882", "civilization")]

    assert [(box["fewest_seats"], box["most_seats"]) for box in boxes] == [(2, 6), (2, 5)]


def test_every_leader_has_a_text_and_every_tile_ten_spaces(anonymous):
    box = anonymous.read("/v1/titles/civilization/components")["civilization"]

    assert all(box.values())
    assert all(card["text"] for card in box["leaders"] + box["wonders"] + box["focus_cards"])
    assert {len(tile["lands"]) for tile in box["tiles"]} == {10}


def test_components_may_be_cached_by_anyone(anonymous):
    assert anonymous.get("/v1/titles/1882/components").headers["cache-control"] == "public, max-age=3600"


def test_an_unknown_title_has_no_components(anonymous):
    assert refusal(anonymous.get("/v1/titles/chess/components")) == (404, "unknown_title")
