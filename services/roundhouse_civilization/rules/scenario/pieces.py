"""Places a scenario's cities, tokens, figures, wonders and barbarians."""

from roundhouse_civilization.rules.components import CITIES, CONTROL_TOKENS, DISTRICTS, WONDERS, name_of
from roundhouse_civilization.rules.core.steps import StepResult
from roundhouse_civilization.rules.hexes import Space, write_space
from roundhouse_civilization.rules.scenario import checks
from roundhouse_civilization.rules.scenario.map import LETTERS
from roundhouse_civilization.rules.state import Figure, State
from roundhouse_kernel.messages import Words
from roundhouse_proto.civilization.v1 import events_pb2 as events
from roundhouse_proto.civilization.v1.scenario_pb2 import Scenario, ScenarioPlayer

_MAX_TOKENS = CONTROL_TOKENS + len(DISTRICTS)
_ANOTHER_PIECE = Words("civ.part.another_piece", "another piece")


def occupied_spaces(field: str, given: ScenarioPlayer) -> set[Space]:
    """The spaces that the scenario names for a seat's cities and control tokens."""
    named = [(f"{field}.capital", given.capital)] if given.capital else []
    for name in ("cities", "tokens", "reinforced"):
        named += checks.items(f"{field}.{name}", getattr(given, name), _MAX_TOKENS)
    named += [(at, text) for at, _, text in checks.pairs(f"{field}.districts", given.districts, DISTRICTS)]
    return {checks.parse_space(*pair) for pair in named}


def place_cities(
    state: State, field: str, seat: int, given: ScenarioPlayer, star: Space | None
) -> StepResult:
    text = given.capital or ("{},{}".format(*star) if star else "")
    if not text:
        raise checks.missing(f"{field}.capital")
    capital = _free_site(state, f"{field}.capital", text, "natural_wonder", "city_state", "fort")
    yield events.CapitalTileDealt(seat=seat, tile=state.board.lands[capital].tile)
    yield events.CityPlaced(seat=seat, space=write_space(capital), capital=True)
    for at, text in checks.items(f"{field}.cities", given.cities, CITIES - 1):
        yield events.CityPlaced(seat=seat, space=write_space(_free_site(state, at, text, "natural_wonder")))


def place_tokens(state: State, field: str, seat: int, given: ScenarioPlayer) -> StepResult:
    def placed(field: str, text: str, reinforced: bool, district: str = "") -> events.TokenPlaced:
        space = write_space(_free_site(state, field, text, "city_state", "fort"))
        return events.TokenPlaced(seat=seat, space=space, district=district, reinforced=reinforced)

    reinforced = list(checks.items(f"{field}.reinforced", given.reinforced, _MAX_TOKENS))
    for at, district, text in checks.pairs(f"{field}.districts", given.districts, DISTRICTS):
        others = [pair for pair in reinforced if checks.parse_space(*pair) != checks.parse_space(at, text)]
        yield placed(at, text, len(others) < len(reinforced), district)
        reinforced = others
    checks.at_most(f"{field}.tokens", [*given.tokens, *reinforced], CONTROL_TOKENS)
    for at, text in checks.items(f"{field}.tokens", given.tokens, CONTROL_TOKENS):
        yield placed(at, text, False)
    for at, text in reinforced:
        yield placed(at, text, True)


def place_figures(state: State, field: str, seat: int, given: ScenarioPlayer) -> StepResult:
    for kind, name in (("caravan", "caravans"), ("army", "armies")):
        allowed = state.players[seat].figure_limit(kind)
        figures = [Figure(seat, kind, number) for number in range(allowed)]
        for figure in figures:
            yield events.FigureAdded(figure=figure.message())
        spaces = checks.items(f"{field}.{name}", getattr(given, name), allowed)
        for figure, (at, text) in zip(figures, spaces, strict=False):
            space = checks.on_map(at, text, state.board.lands)
            if kind == "army" and _hostile(state, seat, space):
                raise checks.no_room(at, Words("civ.part.hostile", "something that it would attack"))
            yield events.FigureMoved(figure=figure.message(), space=write_space(space))


def place_wonders(state: State, scenario: Scenario) -> StepResult:
    for field, wonder, text in checks.pairs("wonders", scenario.wonders, WONDERS):
        space = _land_space(state, field, text)
        if space in state.wonders:
            raise checks.no_room(field, Words("civ.part.another_wonder", "another wonder"))
        yield events.WonderPlaced(wonder=wonder, space=write_space(space))


def place_barbarians(state: State, scenario: Scenario) -> StepResult:
    """Place the barbarians. One whose icon is under a player's piece starts off the map."""
    for letter, space in list(state.barbarians.items()):
        if letter in scenario.barbarians or _occupied(state, space):
            yield events.BarbarianMoved(letter=letter)
    for field, letter, text in checks.pairs("barbarians", scenario.barbarians, LETTERS):
        if text:
            space = _land_space(state, field, text)
            if _occupied(state, space) or space in state.barbarians.values():
                raise checks.no_room(field, _ANOTHER_PIECE)
            yield events.BarbarianMoved(letter=letter, space=write_space(space))


def _land_space(state: State, field: str, text: str) -> Space:
    space = checks.on_map(field, text, state.board.lands)
    if space in state.board.water:
        raise checks.no_room(field, name_of("water"))
    return space


def _free_site(state: State, field: str, text: str, *barred: str) -> Space:
    """Parse a space for a city or token, and refuse it if it is taken or has one of the `barred` features."""
    space = _land_space(state, field, text)
    if state.holder(space) is not None:
        raise checks.no_room(field, _ANOTHER_PIECE)
    for feature in barred:
        if getattr(state.board.lands[space], feature):
            raise checks.no_room(field, name_of(feature))
    return space


def _occupied(state: State, space: Space) -> bool:
    return state.holder(space) is not None or space in state.figures.values()


def _hostile(state: State, seat: int, space: Space) -> bool:
    land, holder = state.board.lands[space], state.holder(space)
    if any(at == space and f.kind == "army" and f.seat != seat for f, at in state.figures.items()):
        return True
    return bool(land.fort or land.city_state) if holder is None else holder != seat
