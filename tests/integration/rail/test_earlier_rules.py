import roundhouse
from roundhouse.client import Client
from tests.support.rail.old_export import OLD


def test_a_server_imports_a_game_from_the_first_release(platform):
    with Client(platform.url) as client:
        stored = client.game(client.import_game(OLD)).state.rail

    assert stored.corporations == roundhouse.import_game(OLD).view().state.corporations
