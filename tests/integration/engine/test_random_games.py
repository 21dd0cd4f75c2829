from itertools import product
from random import Random

import pytest

import roundhouse
from roundhouse.titles import load_title
from roundhouse_kernel.envelope import move_kind, unwrap, wrap
from roundhouse_proto.game.v1.game_pb2 import Event
from roundhouse_proto.rail.v1 import moves_pb2
from roundhouse_rail.abilities import TileGrant
from roundhouse_rail.registry import rail_title, rail_titles
from tests.support.engine.invariants import TrainCount, check_map, check_money, check_shares
from tests.support.engine.random_games import positions


def check_whole_game(title, seed):
    """The seed also chooses the number of players, so five in a row cover every number."""
    trains, counted = TrainCount(rail_title(title)), 0
    for game, view in positions(seed, title):
        batches = game._table.batches
        for event in (event for batch in batches[counted:] for event in batch.events):
            trains.note(event)
        counted = len(batches)
        check_money(view.state)
        check_shares(view.state)
        check_map(view.state)
        trains.check(view.state)
    assert_log_folds_to(game)
    assert all(game.log())
    assert roundhouse.import_game(game.export()).view().state == game.view().state


def assert_log_folds_to(game):
    fold = load_title(game.title).title.fold
    folded, live = fold.empty(), game._table.state
    for batch in game._table.batches:
        for event in batch.events:
            fold.evolve(folded, unwrap(Event.FromString(wrap(Event, event).SerializeToString())))
        assert fold.next(folded) == batch.turn
    assert (folded.tiles, folded.tokens) == (live.tiles, live.tokens)
    folded.layout = live.layout
    assert folded == live


@pytest.mark.parametrize("title", rail_titles())
@pytest.mark.parametrize("seed", [1, 3])
def test_a_random_game_ends_with_everything_conserved(title, seed):
    check_whole_game(title, seed)


@pytest.mark.long
@pytest.mark.parametrize("title", rail_titles())
@pytest.mark.parametrize("first", range(0, 340, 20))
def test_a_thousand_random_games_end_with_everything_conserved(title, first):
    for seed in range(first, first + 20):
        check_whole_game(title, seed)


def candidates(spec, random):
    """Far more moves than are ever legal, but for runs and votes."""
    tiles = sorted(spec.board.tile_counts)
    yield from (
        moves_pb2.PassTurn(),
        moves_pb2.FinishBuilding(),
        moves_pb2.FinishBuying(),
        moves_pb2.DeclareBankruptcy(),
    )
    for yes in (False, True):
        yield from (moves_pb2.DeclareDividend(pay_out=yes), moves_pb2.AnswerOffer(accept=yes))
    for private, printed in spec.privates.items():
        yield from (moves_pb2.ExchangePrivate(private=private, from_pool=pool) for pool in (False, True))
        if isinstance(grant := printed.ability, TileGrant):
            for hex, tile in product(grant.hexes, (*grant.tiles, *random.sample(tiles, 6))):
                yield moves_pb2.LayPrivateTile(
                    private=private, hex=hex, tile=tile, rotation=random.randrange(6)
                )
        for price in (0, *random.sample(range(5, 400, 5), 6), random.randrange(400)):
            yield from (
                moves_pb2.Bid(private=private, price=price),
                moves_pb2.BuyPrivate(private=private, price=price),
                moves_pb2.OfferForPrivate(private=private, price=price),
            )
    for corporation in spec.corporations:
        yield from (moves_pb2.Found(corporation=corporation, par=par) for par in (60, 65, 67, 82, 100))
        yield from (moves_pb2.BuyShare(corporation=corporation, from_pool=pool) for pool in (False, True))
        yield from (moves_pb2.SellShares(corporation=corporation, shares=count) for count in range(7))
    for id, train in spec.trains.items():
        yield moves_pb2.DiscardTrain(train=id)
        yield moves_pb2.BuyTrain(train=id, price=train.price, from_pool=True)
        yield moves_pb2.BuyTrain(train="D", price=800, trade_in=id)
        for seller in ("", *spec.corporations):
            for price in (0, 1, random.randrange(train.price), train.price, train.price + 1):
                yield moves_pb2.BuyTrain(train=id, seller=seller, price=price)
    for hex, printed in spec.board.hexes.items():
        yield moves_pb2.LiftStation(hex=hex)
        for tile in ("8", "57", *random.sample(tiles, 6)):
            yield moves_pb2.LayTile(hex=hex, tile=tile, rotation=random.randrange(6))
        for city in range(len(printed.printed.stops)):
            for flags in ({}, {"neutral": True}, {"replace_neutral": True}):
                yield moves_pb2.PlaceToken(hex=hex, city=city, **flags)


def is_listed(message, listed):
    for move in listed:
        if move.range and type(move.message) is type(message):
            amount = getattr(message, move.range.field)
            if (
                amount in range(move.range.min, move.range.max + 1, move.range.step)
                and move.at(amount).message == message
            ):
                return True
        elif move.message == message:
            return True
    return False


def check_move_lists(title, seed, every):
    random = Random(seed)
    for game, view in positions(seed, title):
        if game.finished or random.randrange(every):
            continue
        for move in game.moves():
            for amount in (move.range.min, move.range.max) if move.range else (None,):
                game.copy().play(move if amount is None else move.at(amount))
        trial = game.copy()
        for message in candidates(rail_title(title), random):
            try:
                trial.play(message)
            except roundhouse.Refusal as refusal:
                assert str(refusal).endswith(".")
            else:
                assert is_listed(message, view.moves), (move_kind(message).name, message)
                trial = game.copy()
        assert trial.view().state == view.state


@pytest.mark.parametrize("title", rail_titles())
def test_every_listed_move_is_accepted_and_no_other(title):
    check_move_lists(title, seed=1, every=12)


@pytest.mark.long
@pytest.mark.parametrize("title", rail_titles())
@pytest.mark.parametrize("seed", range(100, 105))
def test_every_listed_move_is_accepted_and_no_other_in_many_games(title, seed):
    check_move_lists(title, seed, every=3)
