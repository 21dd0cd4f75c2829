import pytest

from tests.support.clocks.room import Room


@pytest.fixture(scope="session")
def room(platform):
    with Room(platform) as room:
        yield room
