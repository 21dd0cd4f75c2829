"""Places a scenario's cities, tokens, figures, wonders and barbarians."""

from roundhouse_civilization.rules.components import CITIES, CONTROL_TOKENS, DISTRICTS, WONDERS, name_of
from roundhouse_civilization.rules.core.steps import BatchBuilder
from roundhouse_civilization.rules.hexes import Space, write_space
from roundhouse_civilization.rules.scenario import checks
from roundhouse_civilization.rules.scenario.map import LETTERS
from roundhouse_civilization.rules.state import Figure, State
from roundhouse_kernel.messages import Refusal, Words
from roundhouse_proto.civilization.v1 import events_pb2 as events
from roundhouse_proto.civilization.v1.scenario_pb2 import Scenario, ScenarioPlayer

_ANOTHER_PIECE = Words("civ.part.another_piece", "another piece")


def occupied_spaces(field: str, given: ScenarioPlayer) -> set[Space]:
    """The spaces that the scenario names for a seat's cities and control tokens."""
    named = [(f"{field}.capital", given.capital)] if given.capital else []
    for name in ("cities", "tokens", "reinforced"):
        named += checks.items(f"{field}.{name}", getattr(given, name), CONTROL_TOKENS + len(DISTRICTS))
    named += [(at, text) for at, _, text in checks.pairs(f"{field}.districts", given.districts, DISTRICTS)]
    return {checks.position(*pair) for pair in named}


def place_cities(
    batch: BatchBuilder, field: str, seat: int, given: ScenarioPlayer, star: Space | None
) -> None:
    text = given.capital or ("{},{}".format(*star) if star else "")
    if not text:
        raise Refusal("scenario_missing", "`scenario.{field}` is needed.", field=f"{field}.capital")
    capital = _free_site(batch, f"{field}.capital", text, "natural_wonder", "city_state", "fort")
    batch.emit(events.CapitalTileDealt(seat=seat, tile=batch.state.board.lands[capital].tile))
    batch.emit(events.CityPlaced(seat=seat, space=write_space(capital), capital=True))
    for place, text in checks.items(f"{field}.cities", given.cities, CITIES - 1):
        batch.emit(
            events.CityPlaced(seat=seat, space=write_space(_free_site(batch, place, text, "natural_wonder")))
        )


def place_tokens(batch: BatchBuilder, field: str, seat: int, given: ScenarioPlayer) -> None:
    def place(field: str, text: str, reinforced: bool, district: str = "") -> None:
        space = write_space(_free_site(batch, field, text, "city_state", "fort"))
        batch.emit(events.TokenPlaced(seat=seat, space=space, district=district, reinforced=reinforced))

    reinforced_spaces = list(
        checks.items(f"{field}.reinforced", given.reinforced, CONTROL_TOKENS + len(DISTRICTS))
    )
    for at, district, text in checks.pairs(f"{field}.districts", given.districts, DISTRICTS):
        others = [pair for pair in reinforced_spaces if checks.position(*pair) != checks.position(at, text)]
        place(at, text, len(others) < len(reinforced_spaces), district)
        reinforced_spaces = others
    checks.at_most(f"{field}.tokens", [*given.tokens, *reinforced_spaces], CONTROL_TOKENS)
    for at, text in checks.items(f"{field}.tokens", given.tokens, CONTROL_TOKENS):
        place(at, text, False)
    for at, text in reinforced_spaces:
        place(at, text, True)


def place_figures(batch: BatchBuilder, field: str, seat: int, given: ScenarioPlayer) -> None:
    for kind, name in (("caravan", "caravans"), ("army", "armies")):
        allowed = batch.state.players[seat].figure_limit(kind)
        figures = [Figure(seat, kind, number) for number in range(allowed)]
        for figure in figures:
            batch.emit(events.FigureAdded(figure=figure.message()))
        spaces = checks.items(f"{field}.{name}", getattr(given, name), allowed)
        for figure, (place, text) in zip(figures, spaces, strict=False):
            space = checks.on_map(place, text, batch.state.board.lands)
            if kind == "army" and _hostile(batch.state, seat, space):
                raise checks.no_room(place, Words("civ.part.hostile", "something that it would attack"))
            batch.emit(events.FigureMoved(figure=figure.message(), space=write_space(space)))


def place_wonders(batch: BatchBuilder, scenario: Scenario) -> None:
    for field, wonder, text in checks.pairs("wonders", scenario.wonders, WONDERS):
        space = _land_space(batch.state, field, text)
        if space in batch.state.wonders:
            raise checks.no_room(field, Words("civ.part.another_wonder", "another wonder"))
        batch.emit(events.WonderPlaced(wonder=wonder, space=write_space(space)))


def place_barbarians(batch: BatchBuilder, scenario: Scenario) -> None:
    """Place the barbarians. One whose icon is under a player's piece starts off the map."""
    for letter, space in list(batch.state.barbarians.items()):
        if letter in scenario.barbarians or _occupied(batch.state, space):
            batch.emit(events.BarbarianMoved(letter=letter))
    for field, letter, text in checks.pairs("barbarians", scenario.barbarians, LETTERS):
        if text:
            space = _land_space(batch.state, field, text)
            if _occupied(batch.state, space) or space in batch.state.barbarians.values():
                raise checks.no_room(field, _ANOTHER_PIECE)
            batch.emit(events.BarbarianMoved(letter=letter, space=write_space(space)))


def _land_space(state: State, field: str, text: str) -> Space:
    space = checks.on_map(field, text, state.board.lands)
    if space in state.board.water:
        raise checks.no_room(field, name_of("water"))
    return space


def _free_site(batch: BatchBuilder, field: str, text: str, *barred: str) -> Space:
    """Parse a space for a city or token, and refuse it if it is taken or has one of the `barred` features."""
    space = _land_space(batch.state, field, text)
    if batch.state.holder(space) is not None:
        raise checks.no_room(field, _ANOTHER_PIECE)
    for feature in barred:
        if getattr(batch.state.board.lands[space], feature):
            raise checks.no_room(field, name_of(feature))
    return space


def _occupied(state: State, space: Space) -> bool:
    return state.holder(space) is not None or space in state.figures.values()


def _hostile(state: State, seat: int, space: Space) -> bool:
    land, holder = state.board.lands[space], state.holder(space)
    if any(at == space and f.kind == "army" and f.seat != seat for f, at in state.figures.items()):
        return True
    return bool(land.fort or land.city_state) if holder is None else holder != seat
