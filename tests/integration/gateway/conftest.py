import pytest

from tests.support.gateway.visitor import Visitor


@pytest.fixture(scope="session")
def visitor(platform):
    """Makes a guest of this name, or an anonymous caller without one."""
    made = []

    def make(name=None):
        made.append(Visitor(platform.url, name))
        return made[-1]

    yield make
    for each in made:
        each.close()


@pytest.fixture(scope="session")
def anna(visitor):
    return visitor("Anna")


@pytest.fixture(scope="session")
def ben(visitor):
    return visitor("Ben")


@pytest.fixture(scope="session")
def anonymous(visitor):
    return visitor()


@pytest.fixture
def table(anna, ben):
    """The path of a game just started, with Anna to act in seat 0 and Ben in seat 1."""
    game = anna.create(anna, ben)
    ben.post(f"{game}/accept").raise_for_status()
    return game
