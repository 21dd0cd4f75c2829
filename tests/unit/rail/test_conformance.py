"""What holds for every registered rail title, checked along seeded random games."""

import re
from functools import cache
from math import inf
from random import Random

import pytest

import roundhouse
from roundhouse.titles import load_title
from roundhouse_kernel.envelope import move_kind
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.rail.v1 import moves_pb2 as moves
from roundhouse_proto.rail.v1.events_pb2 import TurnEnded
from roundhouse_proto.rail.v1.pieces_pb2 import Options, Route
from roundhouse_rail.components import SHARES
from roundhouse_rail.registry import rail_titles
from roundhouse_rail.spec import OptionalRule
from tests.support.engine.invariants import TrainCount, check_map, check_money, check_shares
from tests.support.rail.tables import Table, covers

QUICK_TURNS, MOST_MOVES = 6, 20_000
PROBE_EVERY = 12
KINDS = [getattr(moves, field.message_type.name) for field in moves.Move.DESCRIPTOR.fields]
ODD_NAMES = ["", "bank", "{0}" * 200]
NUMBERS = [-(2**31), -1, 0, 0, 1, 1, 2, 5, 40, 100, 2**31 - 1]
GAMES = [(spec.id, players) for spec in rail_titles().values() for players in spec.players]
every_title = pytest.mark.parametrize("title", rail_titles())


@cache
def components(title):
    return load_title(title).title.components()


class RandomGame:
    """Games of an odd number of players have all of the title's optional rules."""

    def __init__(self, title, players, seed):
        rules = [each.id for each in rail_titles()[title].options if isinstance(each, OptionalRule)]
        options = Options(optional_rules=rules * (players % 2))
        self.random = Random(f"{title} {players} {seed}")
        self.table = Table(players, options, self.random.randbytes(32), title)
        self.spec, self.title = self.table.spec, self.table.loaded.title
        names = [f"Player {seat}" for seat in range(players)]
        self.game = roundhouse.Game(self.table.loaded, self.table.game, names, options, b"")

    def listed(self):
        turn, state = self.table.game.turn, self.table.state
        return [
            (seat, choice)
            for seat in range(state.players)
            for service in turn.services_for(seat)
            for choice in self.table.loaded.rules[service].listed(state, turn, seat)
        ]

    def pick(self, listed):
        """Each kind of move is as likely, but for those that would keep the game from growing."""
        kinds = list(dict.fromkeys(type(choice.move) for _, choice in listed))
        rare = {moves.SellShares: 0.1, moves.PassTurn: 0.2, moves.Found: 0.3, moves.OfferForPrivate: 0.05}
        rare |= {moves.ExchangePrivate: 0.02, moves.LayPrivateTile: 0.05, moves.DeclareBankruptcy: 0.01}
        [kind] = self.random.choices(kinds, [rare.get(kind, 1) for kind in kinds])
        of_kind = [(seat, choice) for seat, choice in listed if type(choice.move) is kind]
        if kind is moves.BuyShare:
            corporations = self.table.state.corporations
            of_kind.sort(key=lambda each: corporations[each[1].move.corporation].shares_to_float or SHARES)
        seat, choice = of_kind[int(self.random.random() ** 3 * len(of_kind))]
        return seat, choice.move

    def malformed(self):
        """A move of any kind, whose values are of this title, of another, or of none."""
        kind, spec = (
            self.random.choice(KINDS),
            self.random.choice([self.spec] * 6 + [*rail_titles().values()]),
        )
        pieces = {"private": spec.privates, "hex": spec.board.hexes, "tile": spec.board.tile_counts}
        pieces |= dict.fromkeys(("corporation", "seller"), spec.corporations)

        def value(name, field=None):
            if field and field.type != field.TYPE_STRING:
                return self.random.choice([False, True] if field.type == field.TYPE_BOOL else NUMBERS)
            return self.random.choice(
                ODD_NAMES if self.random.random() < 0.2 else [*pieces.get(name, spec.trains)]
            )

        if kind is moves.RunTrains:
            hexes = [value("hex") for _ in range(self.random.randrange(4))]
            return kind(routes=[Route(train=value("train"), hexes=hexes, bypassed=hexes[1:2])])
        return kind(**{field.name: value(field.name, field) for field in kind.DESCRIPTOR.fields})

    def check_text(self, text):
        assert text and not re.search(r"\{[a-z_]+\}", text), text
        assert set(re.findall(r"([$¥£€])\d", text)) <= {self.spec.currency}, text


def at_both_ends(choice):
    if not choice.range:
        return [choice.move]
    field, lowest, highest, _ = choice.range
    ends = [type(choice.move)(), type(choice.move)()]
    for move, amount in zip(ends, (lowest, highest), strict=True):
        move.CopyFrom(choice.move)
        setattr(move, field, amount)
    return ends


def check_listed_moves(play, listed):
    table = play.table
    assert {seat for seat, _ in listed} >= set(table.game.turn.seats)
    for seat, choice in play.random.sample(listed, min(len(listed), 8)):
        assert seat in table.game.turn.seats or move_kind(choice.move).out_of_turn
        play.check_text(choice.label.english(play.game.players))
        for move in at_both_ends(choice):
            details = table.loaded.rules[move_kind(move).service].details(table.state, seat, move)
            assert details.subjects or not move.DESCRIPTOR.fields, move
            table.game.copy().play(seat, move)


def check_other_moves(play, listed, earlier):
    """Malformed moves, and moves that were once listed, are accepted just when they are listed now."""
    table, before = play.table, play.table.state.copy()
    for move in [*(play.malformed() for _ in range(12)), *play.random.sample(earlier, min(len(earlier), 12))]:
        seat = play.random.choice([table.seat, *range(table.state.players)])
        is_listed = any(at == seat and covers(choice, move) for at, choice in listed)
        trial = table.game.copy()
        try:
            trial.play(seat, move)
        except Refusal as refusal:
            assert not is_listed and trial.state == before and len(str(refusal)) < 200, move
            play.check_text(str(refusal))
        else:
            assert is_listed or isinstance(move, moves.RunTrains | moves.VoteToEnd), move


def check_safe_moves(play):
    """Safe moves alone hand the turn on, and use no power out of turn."""
    game, state = play.game.copy(), play.table.state
    start = game.next_seat, state.operating, game.view().state.round
    for _ in range(30):
        move = play.title.safe_move([each.message for each in game.view(game.next_seat).moves])
        assert not move_kind(move).out_of_turn
        game.play(move)
        view = game.view().state
        if (game.next_seat, view.operating or None, view.round) != start or isinstance(move, moves.PassTurn):
            return
    pytest.fail("safe moves did not end the turn")


def check_view_against_components(view):
    printed = components(view.title)
    hexes, tiles = {hex.id for hex in printed.hexes}, {tile.id for tile in printed.tiles}
    assert [each.id for each in view.corporations] == [each.id for each in printed.charters]
    assert {each.id for each in view.privates} <= {each.id for each in printed.privates}
    assert {each.hex for each in (*view.tiles, *view.tokens)} | set(view.blocked_hexes) <= hexes
    assert {each.tile for each in view.supply} == tiles
    assert {each.owner for each in view.tokens} <= {each.id for each in printed.charters} | {*printed.markers}
    assert {(each.train, each.price) for each in (*view.depot, *view.train_pool)} <= {
        (each.id, each.price) for each in printed.trains
    }
    assert view.phase in [each.id for each in printed.phases]
    lays = {hex.id: hex.lays for hex in printed.hexes}
    assert all(f"{laid.tile}/{laid.rotation}" in lays[laid.hex] for laid in view.tiles)
    cells = [each.cell for each in printed.market]
    assert all(each.cell in cells for each in view.corporations if each.founded)


def check_undo(play, seat, move):
    game, before = play.game.copy(), play.table.view()
    game.play(move, seat)
    try:
        game.undo()
    except Refusal:
        assert play.spec.secrets.irreversible(
            play.table.state, play.table.game.copy().play(seat, move)[0].events[0]
        )
    else:
        assert game.view().state == before


def check_export(play):
    exported = play.game.export()
    again = roundhouse.import_game(exported)
    ours, theirs = play.game.view().state, again.view().state

    assert again.export() == exported
    for part in (
        "players",
        "corporations",
        "tiles",
        "tokens",
        "depot",
        "train_pool",
        "privates",
        "bank",
        "round",
    ):
        assert getattr(theirs, part) == getattr(ours, part), part


def check_game(title, players, seed, turns=inf):
    play = RandomGame(title, players, seed)
    table, trains, earlier, seen = play.table, TrainCount(play.spec), [], 0
    for number in range(MOST_MOVES):
        for event in (event for batch in table.game.batches[seen:] for event in batch.events):
            trains.note(event)
            turns -= isinstance(event, TurnEnded)
            play.check_text(play.title.describe(event).english(play.game.players))
        seen, view = len(table.game.batches), table.view()
        for check in check_money, check_shares, check_map, trains.check:
            check(view)
        if play.game.finished or turns <= 0:
            break
        assert len(table.game.turn.seats) == 1
        listed = play.listed()
        seat, move = play.pick(listed)
        if (number + players) % PROBE_EVERY == 0:
            check_listed_moves(play, listed)
            check_other_moves(play, listed, earlier)
        if number % 40 == 39:
            check_view_against_components(view)
            check_safe_moves(play)
            check_undo(play, seat, move)
        earlier += [move, play.random.choice(listed)[1].move]
        table.game.play(seat, move)
    check_export(play)
    return play.game


@pytest.mark.parametrize(("title", "players"), GAMES)
def test_the_opening_of_a_random_game_conforms(title, players):
    game = check_game(title, players, 0, QUICK_TURNS)

    assert game.view().state.tiles


@pytest.mark.long
@pytest.mark.parametrize("seed", range(1, 3))
@pytest.mark.parametrize(("title", "players"), GAMES)
def test_a_whole_random_game_conforms(title, players, seed):
    assert check_game(title, players, seed).finished


@every_title
def test_a_move_of_another_family_is_refused(title):
    foreign = roundhouse.new_game("civilization", 2, seed=1).moves()[0].message

    with pytest.raises(Refusal, match="another game"):
        roundhouse.new_game(title, rail_titles()[title].players[0], seed=1).play(foreign)


@every_title
def test_the_notes_of_the_components_are_in_the_titles_currency(title):
    printed, play = components(title), RandomGame(title, rail_titles()[title].players[0], 0)
    notes = [note for each in (*printed.privates, *printed.charters) for note in each.notes]

    assert printed.currency == play.spec.currency and notes
    for note in (*notes, *(each.note for each in (*printed.zones, *printed.map_key))):
        play.check_text(note.text)
