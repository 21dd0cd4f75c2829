"""What is wrong with a running platform, found by looking at it: its status file may be out of date."""

import json
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlsplit

import psutil

from roundhouse.local.damage import reported_damage
from roundhouse.local.folder import DataFolder, RunningProcess, Status, disk_trouble
from roundhouse_runtime.telemetry.process_tree import ProcessTree

PATIENCE_SECONDS = 4


def diagnose(folder: DataFolder) -> Status:
    """The folder's status with only the processes that live, and with every problem found."""
    status = folder.status()
    problems = list(filter(None, [disk_trouble(folder.path), *reported_damage(folder), *status["problems"]]))
    living: list[RunningProcess] = []
    for process in status["processes"]:
        if not _lives(process["pid"]):
            problems.append(f"{process['name']} is not running.")
            continue
        living.append(process)
        if ProcessTree(process["pid"]).stopped():
            problems.append(f"{process['name']} is frozen.")
    if trouble := _gateway_trouble(status["url"]):
        problems.append(trouble)
    status["processes"], status["problems"] = living, problems
    return status


def _lives(pid: int) -> bool:
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def _gateway_trouble(url: str) -> str | None:
    try:
        with closing(HTTPConnection(urlsplit(url).netloc, timeout=PATIENCE_SECONDS)) as connection:
            connection.request("GET", "/readyz")
            answer = connection.getresponse()
            return None if answer.status == HTTPStatus.OK else str(json.load(answer)["detail"])
    except (OSError, HTTPException, ValueError, KeyError) as error:
        return f"The gateway does not answer ({error})."
