"""Applies the events of the map and the pieces on it."""

from roundhouse_civilization.rules.board import Board, Land
from roundhouse_civilization.rules.hexes import read_space
from roundhouse_civilization.rules.state import City, Figure, State, Token
from roundhouse_kernel.rules import Appliers
from roundhouse_proto.civilization.v1 import events_pb2 as events

EVENTS: Appliers[State] = Appliers()


@EVENTS.on(events.MapGrew)
def _(state: State, event: events.MapGrew) -> None:
    lands = dict(state.board.lands)
    for land in event.lands:
        space = read_space(land.space)
        lands[space] = Land(*(getattr(land, field) for field in Land._fields))
        if land.resource:
            state.resources[space] = land.resource
        if land.barbarian:
            state.barbarians[land.barbarian] = space
    state.board = Board(lands)
    state.drawn = tuple(tile for tile in state.drawn if tile != event.placement.tile)


@EVENTS.on(events.MapTakenUp)
def _(state: State, event: events.MapTakenUp) -> None:
    gone = set(map(read_space, event.spaces))
    state.board = Board({space: land for space, land in state.board.lands.items() if space not in gone})
    state.resources = {space: resource for space, resource in state.resources.items() if space not in gone}
    state.barbarians = {letter: space for letter, space in state.barbarians.items() if space not in gone}
    state.cities = {}


@EVENTS.on(events.TokenPlaced)
def _(state: State, event: events.TokenPlaced) -> None:
    state.tokens[read_space(event.space)] = Token(event.seat, event.reinforced, event.district)


@EVENTS.on(events.TokenRemoved)
def _(state: State, event: events.TokenRemoved) -> None:
    del state.tokens[space := read_space(event.space)]
    if event.reused:
        state.turn = state.turn._replace(cleared=state.turn.cleared | {(event.seat, space)})


@EVENTS.on(events.TokenFlipped)
def _(state: State, event: events.TokenFlipped) -> None:
    space = read_space(event.space)
    state.tokens[space] = state.tokens[space]._replace(reinforced=event.reinforced)


@EVENTS.on(events.CityPlaced)
def _(state: State, event: events.CityPlaced) -> None:
    state.cities[read_space(event.space)] = City(event.seat, event.capital)


@EVENTS.on(events.CityRemoved)
def _(state: State, event: events.CityRemoved) -> None:
    del state.cities[read_space(event.space)]


@EVENTS.on(events.WonderPlaced)
def _(state: State, event: events.WonderPlaced) -> None:
    others = {space: wonder for space, wonder in state.wonders.items() if wonder != event.wonder}
    state.wonders = {**others, read_space(event.space): event.wonder}
    state.seen_wonders |= {event.wonder}


@EVENTS.on(events.FigureAdded)
def _(state: State, event: events.FigureAdded) -> None:
    state.figures[Figure.read(event.figure)] = None


@EVENTS.on(events.FigureRemoved)
def _(state: State, event: events.FigureRemoved) -> None:
    del state.figures[Figure.read(event.figure)]


@EVENTS.on(events.FigureMoved)
def _(state: State, event: events.FigureMoved) -> None:
    figure = Figure.read(event.figure)
    state.figures[figure] = read_space(event.space) if event.HasField("space") else None
    if event.defeated:
        state.turn = state.turn._replace(defeated=state.turn.defeated | {figure})


@EVENTS.on(events.CaravanArrived)
def _(state: State, event: events.CaravanArrived) -> None:
    state.figures[Figure.read(event.figure)] = None
    state.turn = state.turn._replace(arrivals=state.turn.arrivals | {read_space(event.space)})


@EVENTS.on(events.BarbarianMoved)
def _(state: State, event: events.BarbarianMoved) -> None:
    if event.HasField("space"):
        state.barbarians[event.letter] = read_space(event.space)
    else:
        del state.barbarians[event.letter]
