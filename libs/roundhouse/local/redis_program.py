"""A real Redis with no set-up: the one on PATH, else conda-forge's, installed once into the user's cache."""

import asyncio
import logging
import re
import shutil
import subprocess
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from roundhouse.local.errors import CannotRun

OLDEST_REDIS = 7
INSTALL_SECONDS = 300

log = logging.getLogger(__name__)


def redis_program() -> Path:
    for name in "redis-server", "valkey-server":
        if (found := shutil.which(name)) and _is_usable(Path(found)):
            return Path(found).absolute()
    cache = user_cache_path("roundhouse").absolute()
    try:
        return _cached(cache)
    except Exception as error:  # Rattler's errors share no narrower base.
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise CannotRun(
            f"There is no Redis {OLDEST_REDIS} or newer on PATH, and conda-forge's could not be installed "
            f"into {cache}: {cause}\n"
            "Install redis-server or valkey-server, or set ROUNDHOUSE_REDIS_URL to a Redis that is running."
        ) from error


def _is_usable(program: Path) -> bool:
    try:
        answer = subprocess.run([program, "--version"], capture_output=True, timeout=10, check=True)
    except (OSError, subprocess.SubprocessError):
        return False
    version = re.search(rb"v=(\d+)\.", answer.stdout)
    return version is not None and int(version[1]) >= OLDEST_REDIS


def _cached(cache: Path) -> Path:
    prefix = cache / "redis"
    program = prefix / "bin" / "redis-server"
    complete = prefix / "complete"
    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(cache / "redis.lock"):
        if not (complete.exists() and _is_usable(program)):
            log.info("Installing Redis from conda-forge into %s. This happens once.", prefix)
            shutil.rmtree(prefix, ignore_errors=True)
            asyncio.run(asyncio.wait_for(_install(prefix, cache / "downloads"), INSTALL_SECONDS))
            if not _is_usable(program):
                raise OSError("its redis-server does not run on this machine")
            complete.touch()
    return program


async def _install(prefix: Path, downloads: Path) -> None:
    from rattler import Gateway, VirtualPackage, install, solve

    records = await solve(
        ["conda-forge"],
        [f"redis-server >={OLDEST_REDIS}"],
        gateway=Gateway(cache_dir=downloads / "index"),
        virtual_packages=VirtualPackage.detect(),
    )
    await install(records, prefix, cache_dir=downloads / "packages", show_progress=False)
