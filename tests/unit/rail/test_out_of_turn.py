"""In every step, a power is listed for its owner just when it is accepted, and nobody waits for it."""

import pytest

from roundhouse_proto.rail.v1 import moves_pb2 as moves
from roundhouse_rail.state import Step
from tests.support.rail.tables import ANNA, BEN, CLEO, exchange, lay, position, power, run, train

PORT = power("MF", "G10", "437/0")


def america(trains="4", cash=700):
    table = position("4", title="1830").found("B&M", trains=trains, cash=cash).token("B&M", "H18")
    return table.found("PRR", {BEN: 6}, trains="3 3 4").privates(MH=CLEO, DH="B&M", SV=BEN)


def shikoku(trains="4", cash=700):
    table = position("4", title="1889").found("IR", {ANNA: 5}, trains=trains, cash=cash).tiles(E2="57/1")
    return table.found("AR", {BEN: 6}, trains="3 3 4").privates(DR=CLEO, MF=CLEO, ER=ANNA)


def steps(table, name, route, rival):
    return {
        "stock": lambda: table().stock_round(),
        "track": lambda: table().operate(name),
        "run": lambda: table().operate(name, Step.RUN),
        "dividend": lambda: table().operate(name, Step.RUN).play(run(route)),
        "trains": lambda: table().operate(name, Step.TRAINS),
        "trains in an emergency": lambda: table("", 10).set_cash({ANNA: 0}).operate(name, Step.TRAINS),
        "offer": lambda: table().operate(name, Step.TRAINS).play(train("4", 1, seller=rival)),
        "discard": lambda: table().next_train("5").operate(name, Step.TRAINS).play(train("5", 450)),
        "privates": lambda: table().operate(name, Step.PRIVATES),
    }


AMERICA = steps(america, "B&M", "4 E23 F24", "PRR") | {
    "home": lambda: america().found("ERIE", home=False).tiles(E11="59/4").operate("ERIE"),
    "token": lambda: america().tiles(H14="9/1", H16="57/1").operate("PRR", Step.TOKEN),
    "put_back": lambda: america().operate("B&M").play(lay("H18", "59/1")),
    "extra_station": lambda: (
        america()
        .found("NYC", {ANNA: 4, BEN: 2})
        .privates(DH="NYC")
        .operate("NYC")
        .play(power("DH", "F16", "57/1"))
    ),
}
SHIKOKU = steps(shikoku, "IR", "4 E2 F1", "AR") | {
    "extra_tile": lambda: shikoku().operate("IR").play(moves.BuyPrivate(private="ER", price=20))
}
# The 5-train that forces a discard has closed the private.
NO_EXCHANGE = ("offer", "discard")
CASES = [
    *(
        pytest.param(AMERICA, step, exchange("MH"), step not in NO_EXCHANGE, id=f"MH {step}")
        for step in AMERICA
    ),
    *(
        pytest.param(SHIKOKU, step, exchange("DR"), step not in NO_EXCHANGE, id=f"DR {step}")
        for step in SHIKOKU
    ),
    *(pytest.param(SHIKOKU, step, PORT, step in ("stock", "track"), id=f"MF {step}") for step in SHIKOKU),
]


@pytest.mark.parametrize(("positions", "step", "move", "legal"), CASES)
def test_a_power_is_its_owners_alone_and_leaves_the_turn_as_it_was(positions, step, move, legal):
    table = positions[step]()
    before = table.step, table.game.turn.seats
    assert table.step == step.split()[0] and CLEO not in table.game.turn.seats
    assert table.refusal(move, ANNA) and table.refusal(move, BEN)

    if legal:
        table.play(move, seat=CLEO)
        assert [batch.out_of_turn for batch in table.game.batches if batch.move == move] == [True]

    assert table.refusal(move, CLEO)
    assert (table.step, table.game.turn.seats) == before
