import pytest

from tests.support.civilization.situations import (
    PLAIN_ATTACK,
    PLAIN_DEFENCE,
    attacking,
    building,
    city_state,
    combat,
    defending,
    held,
    land,
    owning,
    positions,
    slots_used,
)
from tests.support.civilization.tables import at, table

component = pytest.mark.component
SEOUL = [city_state("seoul", "2,0")]


@component("colossus")
def test_caravans_draw_on_the_six_extra_movement_of_the_colossus_as_they_need_it():
    game = owning("colossus", {"row": ["currency"], "caravans": ["-6,0", "-6,1"]}).card("economy")
    game.figure("caravan", 0)
    assert game.spaces() & {"4,0", "5,0"} == {"4,0"}
    game.space("2,0").done()
    assert game.spaces() & {"0,1", "1,1"} == {"0,1"}


@component("colossus")
def test_the_colossus_does_nothing_for_armies():
    assert owning("colossus").card("military").spaces() == table().card("military").spaces()


@component("great_lighthouse")
def test_the_great_lighthouse_puts_empty_legal_edge_spaces_of_allowed_terrain_in_range():
    rival, spaces = {"caravans": ["0,6"]}, [land("mountains", "0,-6")]
    sites = owning("great_lighthouse", {}, rival, spaces=spaces).card("industry").spaces()
    assert sites & {"6,0", "5,0", "0,6", "0,-6", "-5,6"} == {"6,0"}
    assert "6,0" not in table().card("industry").spaces()


@component("apadana")
def test_apadana_explores_from_any_edge_and_claims_empty_land_of_any_difficulty():
    game = building("apadana", coming_tiles=["12"])
    assert game.spaces() & {"6,0", "5,0"} == {"6,0"}
    state = game.space("6,0").tile().state
    empty = {
        space
        for space, new in state.board.lands.items()
        if new.tile == "12" and new.terrain != "water" and not (new.city_state or new.natural_wonder)
    } - {*state.resources, *state.barbarians.values()}
    assert set(map(at, game.spaces())) == empty
    site = min(game.spaces())
    assert (game.space(site).tokens(), game.seat) == ({site}, 1)


@component("apadana")
def test_apadana_explores_again_when_captured_unless_the_stack_is_empty():
    assert attacking(wonders={"apadana": "2,0"}).step == "explore_anywhere"
    assert attacking(wonders={"apadana": "2,0"}, stack_size=0).step == "choose_card"


@component("apadana")
def test_apadana_places_no_token_when_the_tile_fits_nowhere():
    game = building("apadana", spaces=[land("grassland", "20,0")]).space("20,0")
    assert (game.tokens(), game.seat) == (set(), 1)


@component("kilwa_kisiwani")
def test_kilwa_kisiwani_gives_a_third_token_at_a_city_state_only():
    game = owning("kilwa_kisiwani", spaces=SEOUL).card("economy").space("2,0").done().card("culture")
    assert (game.trade("science"), game.trade("culture")) == (2, 1)
    game = owning("kilwa_kisiwani", {}, {"cities": ["2,0"]}).card("economy").space("2,0")
    assert game.card("culture").card("culture").done().seat == 1


@component("great_zimbabwe")
def test_great_zimbabwe_stores_up_to_four_gained_tokens():
    game = owning("great_zimbabwe", {"stored_trade": 3}, spaces=SEOUL).done()
    game.card("economy").space("2,0").option("store")
    assert (game.state.players[0].stored_trade, game.trade("science")) == (4, 1)


@component("great_zimbabwe")
def test_stored_tokens_may_move_to_cards_as_the_turn_starts():
    game = owning("great_zimbabwe", {"stored_trade": 3}).card("culture").card("science").done()
    assert (game.state.players[0].stored_trade, game.trade("culture"), game.trade("science")) == (1, 1, 1)


@component("great_zimbabwe")
def test_stored_tokens_are_lost_with_great_zimbabwe():
    game = attacking({}, {"cities": ["2,0"], "stored_trade": 3}, wonders={"great_zimbabwe": "2,0"})
    assert [player.stored_trade for player in game.state.players] == [0, 0]


@component("machu_picchu")
@pytest.mark.parametrize(("position", "slot"), [(0, 2), (1, 3), (2, 4), (3, 3)])
def test_machu_picchu_shifts_the_slots_numbered_one_and_two(position, slot):
    assert slots_used(owning("machu_picchu").card(position)) == [slot]


@component("machu_picchu")
def test_machu_picchu_judges_the_slot_before_other_shifts():
    assert slots_used(owning("machu_picchu", {"government": "republic"}).card("culture")) == [5]


@component("big_ben")
def test_big_ben_adds_two_for_each_caravan_beside_the_defending_space():
    row, wonders = {"row": ["currency", "military"]}, {"big_ben": "0,0"}
    assert combat(attacking(row | {"caravans": ["1,0", "2,1"]}, wonders=wonders)).attack == PLAIN_ATTACK + 4
    game = defending(row | {"caravans": ["1,0", "2,0"]}, wonders=wonders).option("token")
    assert combat(game).defence == PLAIN_DEFENCE + 2


@component("estadio_do_maracana")
def test_the_maracana_resolves_and_resets_economy_before_another_card_is_chosen():
    game = owning("estadio_do_maracana").option("economy_first").done()
    assert (game.row()[0], positions(game), game.ids()) == ("foreign_trade", {1, 2, 3, 4, 5}, set())
    game.card("science").done()
    assert (slots_used(game), game.seat) == ([3, 3], 1)


@component("orszaghaz")
def test_orszaghaz_conquers_a_city_state_after_trading_there():
    game = owning("orszaghaz", {}, {"diplomacy": [{"card": "seoul"}]}, spaces=SEOUL)
    game.card("economy").space("2,0").diplomacy("seoul").option("conquer")
    assert (game.cities(), game.trade("science")) == ({"0,0", "2,0"}, 2)
    assert held(game) == held(game, 1) == set()


@component("orszaghaz")
def test_orszaghaz_takes_no_rival_city():
    game = owning("orszaghaz", {}, {"cities": ["2,0"]}).card("economy").space("2,0")
    assert game.card("culture").card("culture").done().seat == 1
