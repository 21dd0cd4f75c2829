"""A first start that is cut short has acknowledged nothing, so it has lost nothing."""

import pytest

from tests.support.platform import Platform
from tests.support.waiting import eventually


@pytest.mark.long
def test_a_folder_whose_first_start_was_interrupted_starts_again(tmp_path):
    first = Platform(tmp_path)
    try:
        eventually((tmp_path / "logs" / "gateway.log").exists)
    finally:
        first.__exit__()

    with Platform(tmp_path) as second:
        assert second.is_ready()
