"""One recorded game as a quick check. The integration tier replays them all."""

import pytest

from tests.support.recorded.games import WALKTHROUGH, assert_same_trace, expected_trace, traced


@pytest.mark.recorded
def test_the_walkthrough_matches_its_trace_after_every_action():
    assert_same_trace(traced(WALKTHROUGH.read_bytes()), expected_trace(WALKTHROUGH))
