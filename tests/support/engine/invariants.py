"""What must hold after every move of 1882, worked out from the view and the events alone."""

from collections import Counter

from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_rail.board import HEXES, TILE_COUNTS, tile_face
from roundhouse_rail.components import BANK_CASH, CORPORATIONS, PHASES, TRAINS


def check_money(view):
    purses = [player.cash for player in view.players] + [c.cash for c in view.corporations]
    assert view.bank + sum(purses) == BANK_CASH
    assert min(purses) >= 0
    assert view.bank >= 0 or view.bank_broken


def check_shares(view):
    for corporation in view.corporations:
        held = [sum(h.percent for h in p.shares if h.corporation == corporation.id) for p in view.players]
        assert sum(held) + corporation.ipo_percent + corporation.pool_percent == 100
        assert min(*held, corporation.ipo_percent) >= 0 and 0 <= corporation.pool_percent <= 50
        assert corporation.floated == (corporation.ipo_percent <= 40)
        if corporation.founded:
            assert held[corporation.president] == max(held) >= 20


class TrainCount:
    """Every train is with the bank or a corporation, or has left the game by an event."""

    def __init__(self):
        self.in_game = Counter({id: train.copies for id, train in TRAINS.items() if train.copies})

    def note(self, event):
        match event:
            case events.ExtraTrainSettled(train=train) if train:
                self.in_game[train] += 1
            case events.TrainBought(train="D", seller=""):
                self.in_game["D"] += 1
            case events.TrainGivenUp(train=train):
                self.in_game[train] -= 1

    def check(self, view):
        owned = Counter(train for corporation in view.corporations for train in corporation.trains)
        assert owned + Counter({stack.train: stack.left for stack in view.depot}) == +self.in_game
        begun = list(PHASES)[: list(PHASES).index(view.phase) + 1]
        assert not [train for train in owned if TRAINS[train].rusted_by in begun]


def check_map(view):
    laid = Counter(tile.tile for tile in view.tiles)
    assert {stack.tile: stack.left + laid[stack.tile] for stack in view.supply} == TILE_COUNTS
    assert min(stack.left for stack in view.supply) >= 0
    faces = {tile.hex: tile_face(tile.tile, tile.rotation) for tile in view.tiles}
    assert len({(token.hex, token.city, token.slot) for token in view.tokens}) == len(view.tokens)
    assert len({(token.hex, token.owner) for token in view.tokens}) == len(view.tokens)
    for token in view.tokens:
        assert token.slot < faces.get(token.hex, HEXES[token.hex].printed).stops[token.city].slots
    stations = Counter(token.owner for token in view.tokens)
    for corporation in view.corporations:
        assert stations[corporation.id] + len(corporation.stations_left) <= len(
            CORPORATIONS[corporation.id].station_prices
        )
