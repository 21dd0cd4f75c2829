"""Which services run each title."""

from roundhouse_kernel.json_codec import shown
from roundhouse_kernel.messages import Refusal

TITLE_SERVICES = {"1882": "operations", "civilization": "civilization"}
PARTNER_SERVICES = {"operations": ("market", "map")}
"""For a title's own service, the other services that decide some of its moves."""


def title_service(title: str, unknown: type[Refusal] = Refusal) -> str:
    if title not in TITLE_SERVICES:
        raise unknown(
            "unknown_title",
            "There is no title {title}. Choose from: {known}.",
            title=repr(shown(title)),
            known=", ".join(TITLE_SERVICES),
        )
    return TITLE_SERVICES[title]
