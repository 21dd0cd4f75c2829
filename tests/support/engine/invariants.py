"""What must hold after every move of a rail title, worked out from the view and the events alone."""

from collections import Counter

from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_rail.registry import rail_title


def spec_of(view):
    return rail_title(view.title).with_rules(view.optional_rules)


def check_money(view):
    purses = [player.cash for player in view.players] + [c.cash for c in view.corporations]
    assert view.bank + sum(purses) == spec_of(view).bank
    assert min(purses) >= 0
    assert view.bank >= 0 or view.bank_broken


def check_shares(view):
    spec = spec_of(view)
    for corporation in view.corporations:
        held = [sum(h.percent for h in p.shares if h.corporation == corporation.id) for p in view.players]
        assert sum(held) + corporation.ipo_percent + corporation.pool_percent == 100
        assert (
            min(*held, corporation.ipo_percent) >= 0
            and 0 <= corporation.pool_percent <= spec.pool_limit_percent
        )
        assert corporation.floated == (100 - corporation.ipo_percent >= spec.float_percent)
        if corporation.founded:
            assert held[corporation.president] == max(held) >= 20


class TrainCount:
    """Every train is with the bank, in its pool or with a corporation, or has left the game by an event."""

    def __init__(self, spec):
        self.spec = spec
        self.in_game = Counter({id: train.copies for id, train in self.spec.trains.items() if train.copies})

    def note(self, event):
        match event:
            case events.ExtraTrainSettled(train=train) if train:
                self.in_game[train] += 1
            case events.TrainBought(train=self.spec.last_train.id, seller="", from_pool=False):
                self.in_game[event.train] += 1
            case events.TrainGivenUp(train=train, to_pool=False):
                self.in_game[train] -= 1

    def check(self, view):
        owned = Counter(train for corporation in view.corporations for train in corporation.trains)
        owned += {stack.train: stack.left for stack in view.train_pool}
        assert owned + Counter({stack.train: stack.left for stack in view.depot}) == +self.in_game
        begun = list(self.spec.phases)[: list(self.spec.phases).index(view.phase) + 1]
        assert not [train for train in owned if self.spec.trains[train].rusted_by in begun]


def check_map(view):
    spec = spec_of(view)
    board = spec.board
    laid = Counter(tile.tile for tile in view.tiles)
    assert {stack.tile: stack.left + laid[stack.tile] for stack in view.supply} == board.tile_counts
    assert min(stack.left for stack in view.supply) >= 0
    faces = {tile.hex: board.face(tile.tile, tile.rotation) for tile in view.tiles}
    assert len({(token.hex, token.city, token.slot) for token in view.tokens}) == len(view.tokens)
    assert len({(token.hex, token.owner) for token in view.tokens}) == len(view.tokens)
    for token in view.tokens:
        assert token.slot < faces.get(token.hex, board.hexes[token.hex].printed).stops[token.city].slots
    stations = Counter(token.owner for token in view.tokens)
    for corporation in view.corporations:
        assert stations[corporation.id] + len(corporation.stations_left) <= len(
            spec.corporations[corporation.id].station_prices
        )
