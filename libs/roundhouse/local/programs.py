"""Finds a program on PATH, or else installs conda-forge's build once into the user's cache."""

import asyncio
import logging
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from roundhouse.local.errors import CannotRun

INSTALL_SECONDS = 300

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Requirement:
    name: str
    package: str
    """The package's name on conda-forge."""
    commands: tuple[str, ...]
    """Any of these will do. The package provides the first."""
    oldest: int
    advice: str
    """What the user should do if the program can be neither found nor installed."""
    version: tuple[str, ...] = ("--version",)
    """The arguments that make it print its version."""


REDIS = Requirement(
    "Redis",
    "redis-server",
    ("redis-server", "valkey-server"),
    oldest=7,
    advice="Install redis-server or valkey-server, or set ROUNDHOUSE_REDIS_URL to a Redis that is running.",
)


def find(wanted: Requirement) -> Path:
    for command in wanted.commands:
        if (found := shutil.which(command)) and _is_usable(Path(found), wanted):
            return Path(found).absolute()
    cache = user_cache_path("roundhouse").absolute()
    try:
        return _cached(wanted, cache)
    except Exception as error:  # Rattler's errors share no narrower base.
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise CannotRun(
            f"There is no {wanted.name} {wanted.oldest} or newer on PATH, and conda-forge's could not be "
            f"installed into {cache}: {cause}\n{wanted.advice}"
        ) from error


def _is_usable(program: Path, wanted: Requirement) -> bool:
    try:
        answer = subprocess.run([program, *wanted.version], capture_output=True, timeout=10, check=True)
    except (OSError, subprocess.SubprocessError):
        return False
    version = re.search(rb"(\d+)\.\d", answer.stdout)
    return (int(version[1]) if version else 0) >= wanted.oldest


def _cached(wanted: Requirement, cache: Path) -> Path:
    prefix = cache / wanted.name.lower()
    program = prefix / "bin" / wanted.commands[0]
    complete = prefix / "complete"
    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(prefix.with_suffix(".lock")):
        if not (complete.exists() and _is_usable(program, wanted)):
            log.info("Installing %s from conda-forge into %s. This happens once.", wanted.name, prefix)
            shutil.rmtree(prefix, ignore_errors=True)
            asyncio.run(asyncio.wait_for(_install(wanted, prefix, cache / "downloads"), INSTALL_SECONDS))
            if not _is_usable(program, wanted):
                raise OSError(f"its {program.name} does not run on this machine")
            complete.touch()
    return program


async def _install(wanted: Requirement, prefix: Path, downloads: Path) -> None:
    from rattler import Gateway, VirtualPackage, install, solve

    records = await solve(
        ["conda-forge"],
        [f"{wanted.package} >={wanted.oldest}"],
        gateway=Gateway(cache_dir=downloads / "index"),
        virtual_packages=VirtualPackage.detect(),
    )
    await install(records, prefix, cache_dir=downloads / "packages", show_progress=False)
