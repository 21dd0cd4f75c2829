"""The heartbeat setting."""

import pytest

from roundhouse_gateway.live.timing import StreamTiming
from roundhouse_runtime.settings import SettingsError


@pytest.mark.parametrize("text", ["soon", "0", "nan", "301"])
def test_a_senseless_heartbeat_is_refused_by_name(text):
    with pytest.raises(SettingsError, match="ROUNDHOUSE_HEARTBEAT_SECONDS"):
        StreamTiming.parse(text)
