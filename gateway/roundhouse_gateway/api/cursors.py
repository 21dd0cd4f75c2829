"""Where a page or a stream starts."""

from typing import Any

from roundhouse_kernel.messages import Refusal


def resume_after(request: Any) -> int:
    """The version after which a stream starts."""
    return checked_version(request.last_event_id if request.HasField("last_event_id") else request.after)


def checked_version(version: int) -> int:
    if version < 0:
        raise Refusal("negative_version", "Versions count from 1, so start after 0 or later.")
    return version
