"""Where `--svg` puts its files."""

import re
from pathlib import Path

import click

from roundhouse.routes.drawing import draw
from roundhouse.routes.scene import Scene
from roundhouse.routes.text import Document

_MAX_STEM_LENGTH = 60


class SvgWriter:
    """One file for one position. For several, or if the path is a folder already, a file each in a folder."""

    def __init__(self, path: Path, several: bool) -> None:
        self._path = path
        self._in_folder = several or path.is_dir()
        if several and (path.is_file() or (path.suffix.lower() == ".svg" and not path.is_dir())):
            raise click.UsageError("There are several pictures to draw, so --svg needs a folder.")

    def save(self, number: int, name: str, scene: Scene, answer: Document, title: str) -> None:
        """The number keeps equal names apart, and no name can escape the folder."""
        stem = re.sub(r"[^A-Za-z0-9]+", "-", f"{number:04} {name}")[:_MAX_STEM_LENGTH].rstrip("-")
        file = self._path / f"{stem}.svg" if self._in_folder else self._path
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(draw(scene, answer, title), encoding="utf-8")
        except OSError as error:
            raise click.ClickException(
                f"Cannot write {click.format_filename(file)}: {error.strerror}."
            ) from None
