import pytest

from tests.support.deploy import files
from tests.support.deploy.cluster import Cluster


@pytest.fixture(scope="session")
def compose(tmp_path_factory):
    folder = files.checkout(tmp_path_factory.mktemp("compose"))
    files.make_secrets(folder, "compose")
    return files.composed(folder)


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    folder = files.checkout(tmp_path_factory.mktemp("kubernetes"))
    files.make_secrets(folder, "kubernetes", files.ARCHIVE)
    return Cluster(files.kustomized(folder))
