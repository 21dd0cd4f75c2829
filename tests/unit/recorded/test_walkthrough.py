"""One recorded game as a quick check. The integration tier replays them all."""

import pytest

from tests.support.recorded.games import FOLDER, assert_same_trace, expected_trace, traced


@pytest.mark.recorded
def test_the_walkthrough_matches_its_trace_after_every_action():
    path = FOLDER / "walkthrough.json"

    assert_same_trace(traced(path.read_bytes()), expected_trace(path))
