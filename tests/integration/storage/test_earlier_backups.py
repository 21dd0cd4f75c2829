"""A backup never replaces the last copy of a game that the archive has lost."""

import pytest

from tests.support.archive.helpers import run_sql
from tests.support.platform import roundhouse
from tests.support.storage.helpers import command_settings, said


@pytest.mark.long
@pytest.mark.anyio
async def test_the_backup_from_before_each_loss_is_kept_once(new_site, redis_url, tmp_path, file):
    site = new_site(url := f"sqlite:///{tmp_path}/archive")
    settings = command_settings(site.store, redis_url) | {"ROUNDHOUSE_ARCHIVE_URL": url}

    def back_up():
        said(roundhouse("backup", file, **settings))
        return file.read_bytes()

    expected = {}
    for game, name in ("first", "backup.before-loss"), ("second", "backup.before-loss-2"):
        await site.archived(game)
        expected[name] = back_up()
        for table in "archived_entries", "archived_receipts", "archived_places", "archived_games":
            run_sql(url, f"DELETE FROM {table}")
        assert await site.store.losses.audit() == len(expected)
        back_up()

    assert {path.name: path.read_bytes() for path in file.parent.glob("*.before-loss*")} == expected
