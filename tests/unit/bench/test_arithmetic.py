"""How `roundhouse bench` divides its moves and reads its timings."""

from roundhouse.bench.measure import percentile
from roundhouse.bench.scripts import Script, ScriptedMove, cut, stretches


def test_many_games_get_the_very_moves_that_few_do():
    script = Script("any", b"", [ScriptedMove(number, number + 1, b"{}", "any") for number in range(1, 500)])
    few = stretches([script], 25, 20)
    many = cut(few, 2)
    assert len(many) == 250
    assert [step for each in many for step in each.steps] == [step for each in few for step in each.steps]
    assert few[0].steps[0].before < 20 and few[-1].steps[-1].before > 480


def test_a_percentile_is_a_time_that_was_seen():
    times = list(range(200, 0, -1))
    assert (percentile(times, 50), percentile(times, 99), percentile([7], 99)) == (100, 198, 7)
