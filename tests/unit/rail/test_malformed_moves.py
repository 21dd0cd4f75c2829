"""In every step, a move is either listed and accepted, or unlisted and refused, whatever its values."""

from functools import cache
from itertools import product

import pytest

from roundhouse_kernel.messages import Refusal
from roundhouse_proto.rail.v1 import moves_pb2 as moves
from roundhouse_rail.state import Step
from tests.support.rail.tables import ANNA, BEN, auction, lay, position, run, train

NUMBERS = [-(2**31), -1, 0, 1, 100, 2**31 - 1]
ODD_NAMES = ["", "bank", "{0}" * 500]
NAMES = {
    "private": ["SC", "CP"],
    "corporation": ["GT", "CPR", "SC"],
    "seller": ["CPR", "CN"],
    "hex": ["L8", "J8", "J10", "E5", "B6"],
    "tile": ["14", "59"],
    "train": ["4", "D"],
    "trade_in": ["4"],
}


def values(field):
    if field.type == field.TYPE_STRING:
        return NAMES[field.name] + ODD_NAMES
    return [False, True] if field.type == field.TYPE_BOOL else NUMBERS


def malformed_moves():
    for kind in (field.message_type for field in moves.Move.DESCRIPTOR.fields):
        if kind.name != "RunTrains":
            for chosen in product(*map(values, kind.fields)):
                yield getattr(moves, kind.name)(
                    **{f.name: v for f, v in zip(kind.fields, chosen, strict=True)}
                )
    yield from map(run, ["4", "bank L8 J8", "4 L8 Z9", "4 Z9 L8", "4 L8 L8", "4" + " L8 J8" * 500])


def busy(trains="4", cash=700):
    table = (
        position("4").found("GT", trains=trains, cash=cash).found("CPR", {BEN: 4, ANNA: 2}, trains="3 3 4")
    )
    return table.line("L8 J8").token("GT", "E5").privates(SC=BEN, HB=ANNA, NWR="GT")


LIFT = moves.LiftStation(hex="L8")
STEPS = {
    "auction": auction,
    "stock": lambda: busy().stock_round(),
    "sc_home": lambda: busy().stock_round(turn=BEN).play(moves.Found(corporation="SC", par=67)),
    "home": lambda: busy().found("QLL", home=False).operate("QLL"),
    "track": lambda: busy().operate("GT"),
    "put_back": lambda: busy().operate("GT").play(lay("E5", "59/0")),
    "nwr_station": lambda: busy().operate("GT").play(LIFT),
    "nwr_tile": lambda: busy().operate("GT").play(LIFT, moves.PlaceToken(hex="D4")),
    "token": lambda: busy().operate("GT", Step.TOKEN),
    "run": lambda: busy().operate("GT", Step.RUN),
    "dividend": lambda: busy().operate("GT", Step.RUN).play(run("4 L8 J8")),
    "trains": lambda: busy().operate("GT", Step.TRAINS),
    "trains in an emergency": lambda: busy("", cash=100).set_cash({ANNA: 0}).operate("GT", Step.TRAINS),
    "offer": lambda: busy().operate("GT", Step.TRAINS).play(train("4", 1, seller="CPR")),
    "discard": lambda: busy("4 4").next_train("6").operate("GT", Step.TRAINS).play(train("6", 630)),
    "privates": lambda: busy().operate("GT", Step.PRIVATES),
}


@pytest.mark.parametrize("step", STEPS)
def test_a_move_is_accepted_just_when_it_is_listed_and_otherwise_refused_in_a_short_sentence(step):
    table = STEPS[step]()
    assert table.step == step.split()[0]
    table.choices = cache(table.choices)  # Every move is tried on a copy, so the list never changes.

    for move in malformed_moves():
        try:
            table.game.copy().play(table.seat, move)
        except Refusal as refusal:
            assert len(str(refusal)) < 200
            assert not table.is_listed(move), move
        else:
            assert table.is_listed(move) is not False, move
