"""Builds the `Components` message, from which a client draws Civilization."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from roundhouse_civilization.rules import components as data
from roundhouse_civilization.rules.board import CAPITAL_TILES, TILES, Placement
from roundhouse_civilization.rules.core.victory import CARDS_TO_WIN
from roundhouse_civilization.rules.hexes import DIRECTIONS, write_space
from roundhouse_proto.civilization.v1 import components_pb2 as pb


def components() -> pb.Components:
    return pb.Components(
        focus_cards=_cards(data.FOCUS_CARDS),
        leaders=data.LEADERS.values(),
        wonders=_cards(data.WONDERS),
        natural_wonders=data.NATURAL_WONDERS.values(),
        city_states=data.CITY_STATES.values(),
        diplomacy_cards=data.DIPLOMACY_CARDS.values(),
        districts=data.DISTRICTS.values(),
        special_cards=data.SPECIAL_CARDS.values(),
        governments=data.GOVERNMENTS.values(),
        agendas=data.AGENDAS.values(),
        victory_cards=_cards(data.VICTORY_CARDS),
        tiles=[_tile(tile, side) for tile in TILES for side in "AB"],
        event_dial=[pb.PrintedSection(icons=icons) for icons in data.DIAL],
        tech_dial=[data.TECH_LEVELS.get(space, 0) for space in range(data.LAST_TECH + 1)],
        slots=data.SLOTS,
        terrains=[
            pb.PrintedTerrain(id=id, name=card.name, text=card.text, difficulty=data.DIFFICULTY[id])
            for id, card in data.TERRAINS.items()
        ],
        terms=data.TERMS.values(),
        directions=map(write_space, DIRECTIONS),
        tech_after_last=data.TECH_AFTER_LAST,
        cards_to_win=CARDS_TO_WIN,
        most_trade=data.MAX_TRADE,
    )


def _cards(deck: Mapping[str, NamedTuple]) -> list[Any]:
    """The cards as dicts. Each card's message has the same fields, so protobuf builds it from the dict."""
    return [card._asdict() for card in deck.values()]


def _tile(tile: str, side: str) -> pb.PrintedTile:
    unturned = Placement(side, (0, 0), 0)
    star = write_space(unturned.star(tile)) if tile in CAPITAL_TILES else None
    return pb.PrintedTile(id=tile, side=side, lands=unturned.lands(tile), star=star)
