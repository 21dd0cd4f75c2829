import pytest

from tests.chaos.faults import WEIGHTS
from tests.chaos.run import judged


@pytest.fixture(scope="session")
def short(tmp_path_factory):
    """The outcome and violations of a run with one fault of each kind."""
    folder = tmp_path_factory.mktemp("chaos")
    return judged(folder, seed=1, faults=len(WEIGHTS), topology="sentinel", tables=2)
