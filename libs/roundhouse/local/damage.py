"""The damage that a running platform has found in its stores, for `roundhouse status`."""

from pathlib import Path

from roundhouse.local.folder import DataFolder, write_privately


def reported_damage(folder: DataFolder) -> list[str]:
    """Whole sentences."""
    try:
        return _file(folder).read_text().splitlines()
    except FileNotFoundError:
        return []


def report_damage(folder: DataFolder, sentences: list[str]) -> None:
    if sentences:
        write_privately(_file(folder), "\n".join(sentences))
    else:
        _file(folder).unlink(missing_ok=True)


def _file(folder: DataFolder) -> Path:
    return folder.path / "roundhouse.damage"
