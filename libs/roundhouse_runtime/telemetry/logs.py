"""A process's log: text or JSON on standard error, with the request's id and without secrets."""

import json
import logging
import re
from datetime import UTC, datetime

from roundhouse_runtime.settings import SERVICES, Settings
from roundhouse_runtime.telemetry.request_context import request_id

HIDDEN = "[hidden]"
_PACKAGES = ("eventstore", "kernel", "runtime", "gateway", "bots", "routing", *SERVICES)
_CREDENTIALS = (
    r"(?<=://)[^/\s]*(?=@)",
    r"(?<=[Bb]earer )\S+",
    *(rf"(?<={name}=)[^&\s]+" for name in ("password", "ticket", "token")),
)


class LogFormatter(logging.Formatter):
    """Hides the secrets that a library's error may quote. Our own code never logs a request's content."""

    def __init__(self, part: str, settings: Settings) -> None:
        super().__init__()
        self._part = part
        self._as_json = settings.log_format == "json"
        secrets = filter(None, [settings.operator_secret, *settings.service_secret.split(",")])
        self._secret = re.compile("|".join([*map(re.escape, secrets), *_CREDENTIALS]))

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        message = self._secret.sub(HIDDEN, record.getMessage())
        error = self._secret.sub(HIDDEN, self.formatException(record.exc_info)) if record.exc_info else ""
        request = request_id.get()
        if not self._as_json:
            source = f"{record.name} [{request}]" if request else record.name
            return f"{time} {record.levelname} {source}: {message}\n{error}".rstrip()
        line = {
            "time": time,
            "level": record.levelname.lower(),
            "part": self._part,
            "logger": record.name,
            "request_id": request,
            "message": message,
            "error": error,
        }
        return json.dumps({name: value for name, value in line.items() if value})


def start_logging(part: str, settings: Settings) -> None:
    """Libraries stay at WARNING, because below it they log URLs, headers and the arguments of tasks."""
    level = logging.getLevelNamesMapping()[settings.log_level.upper()]
    handler = logging.StreamHandler()
    handler.setFormatter(LogFormatter(part, settings))
    handler.setLevel(level)
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    for package in _PACKAGES:
        logging.getLogger(f"roundhouse_{package}").setLevel(level)
