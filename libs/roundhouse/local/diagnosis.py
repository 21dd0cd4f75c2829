"""Finds a running platform's problems by inspecting it, since its status file may be out of date."""

import json
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlsplit

import psutil

from roundhouse.local.folder import DataFolder, RunningProcess, Status, disk_problem
from roundhouse_runtime.telemetry.process_tree import ProcessTree

TIMEOUT_SECONDS = 4


def diagnose(folder: DataFolder) -> Status:
    """The folder's status with only the live processes, and with every problem found."""
    status = folder.status()
    problems = list(filter(None, [disk_problem(folder.path), *folder.reported_damage(), *status["problems"]]))
    alive: list[RunningProcess] = []
    for process in status["processes"]:
        if not _is_alive(process["pid"]):
            problems.append(f"{process['name']} is not running.")
            continue
        alive.append(process)
        if ProcessTree(process["pid"]).stopped():
            problems.append(f"{process['name']} is frozen.")
    if problem := gateway_problem(status["url"]):
        problems.append(problem)
    status["processes"], status["problems"] = alive, problems
    return status


def _is_alive(pid: int) -> bool:
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def gateway_problem(url: str) -> str | None:
    try:
        with closing(HTTPConnection(urlsplit(url).netloc, timeout=TIMEOUT_SECONDS)) as connection:
            connection.request("GET", "/readyz")
            answer = connection.getresponse()
            return None if answer.status == HTTPStatus.OK else str(json.load(answer)["detail"])
    except (OSError, HTTPException, ValueError, KeyError) as error:
        return f"The gateway does not answer ({error})."
