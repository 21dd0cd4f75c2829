"""A bad file is refused by name, before anything is written."""

import gzip
import shutil

import pytest
from click.testing import CliRunner

from roundhouse.cli import main
from roundhouse.local.errors import CannotRun
from roundhouse.storage.backup_file import writing
from roundhouse.storage.restore import check, restore
from roundhouse_eventstore.formats import FORMAT
from roundhouse_proto.backup.v1.backup_pb2 import Record
from tests.support.storage.helpers import contents

pytestmark = pytest.mark.anyio


def page(*versions, name="chat:g", format=1, **more):
    entries = [{"version": version, "format": format, "id": b"12345678"} for version in versions]
    return Record(stream={"name": name, "entries": entries, **more})


def written(file, *records):
    with writing(file) as write:
        for record in records:
            write(record)
    return file.read_bytes()


def test_every_cut_and_every_changed_byte_is_noticed(file):
    whole = written(file, page(1, 2), page(3, continues=True))
    assert check(file).streams == 1
    line = whole.index(b"\n") + 1
    for length in range(len(whole)):
        file.write_bytes(whole[:length])
        with pytest.raises(CannotRun, match="truncated" if length >= line + 2 else None):
            check(file)
    # Six bytes of gzip's header are a time and hints, which say nothing of the contents.
    for at in set(range(len(whole))).difference(range(line + 4, line + 10)):
        file.write_bytes(whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :])
        with pytest.raises(CannotRun):
            check(file)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda whole: whole[:-3], "truncated"),
        (lambda whole: whole + b"more", "corrupt"),
        (lambda whole: whole.replace(b"\n", b"\r\n"), "corrupt"),
        (lambda whole: whole.replace(b"backup 1", b"backup 2"), "version 2.*Upgrade"),
        (lambda whole: b"REDIS0011", "not one that `roundhouse backup` wrote"),
        (lambda whole: b"roundhouse-backup 1\n" + gzip.compress(b"\xff" * 9), "claims 4294967295 bytes"),
    ],
)
async def test_a_damaged_file_writes_nothing(file, store, change, cause):
    file.write_bytes(change(written(file, page(1))))
    with pytest.raises(CannotRun, match=cause):
        await restore(store, file)
    assert not await contents(store)


def refusal(file, data):
    """What the command says, having left not even a data folder."""
    result = CliRunner().invoke(main, ["restore", str(file), "--data", str(data)])
    assert (result.exit_code, data.exists()) == (1, False)
    return result.output


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda whole: whole[: len(whole) // 2], "is truncated"),
        (lambda whole: b"", "is empty"),
        (lambda whole: whole[:-6] + bytes([whole[-6] ^ 1]) + whole[-5:], "is corrupt"),
        (lambda whole: whole.decode(errors="replace").encode(), "is corrupt"),
        (gzip.compress, "packed with gzip"),
        (lambda whole: b"SQLite format 3\0" + bytes(4096), "not one that `roundhouse backup` wrote"),
        (lambda whole: b"<html>403 Forbidden</html>\n", "not one that `roundhouse backup` wrote"),
    ],
)
def test_the_command_names_the_damage(file, tmp_path, change, cause):
    file.write_bytes(change(written(file, page(1))))
    assert cause in refusal(file, tmp_path / "data")


@pytest.mark.parametrize(
    ("kind", "tool"), [("zip", "zip"), ("tar", "tar"), ("gztar", "gzip"), ("bztar", "bzip2"), ("xztar", "xz")]
)
def test_a_backup_that_was_packed_again_is_to_be_unpacked(file, tmp_path, kind, tool):
    written(named := file.with_name("roundhouse-backup"), page(1))
    packed = shutil.make_archive(str(tmp_path / "packed"), kind, named.parent, named.name)
    assert f"packed with {tool}. " in refusal(packed, tmp_path / "data")


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (page(1, format=FORMAT + 1), f"format {FORMAT + 1}.*Upgrade"),
        (Record(), "unknown kind.*Upgrade"),
        (Record(key={"name": "trophies", "shape": "SHAPE_SET", "fields": [{}]}), "trophies.*Upgrade"),
        (Record(key={"name": "{p1}:due:map", "shape": "SHAPE_ZSET"}), "holds nothing"),
        (page(3, continues=True), "out of order"),
        (page(2, name="chat:other", continues=True), "out of place"),
    ],
)
async def test_a_record_that_cannot_be_restored_stops_all_of_them(file, store, record, cause):
    written(file, page(1), record)
    with pytest.raises(CannotRun, match=cause):
        await restore(store, file)
    assert not await contents(store)
