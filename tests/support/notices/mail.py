"""Mail settings for tests."""

from roundhouse_notices.service.settings import read_options
from roundhouse_runtime.settings import Settings

ANNA = "anna@mail.test"


def options(port=25, server="smtp://", **more):
    settings = {
        "SMTP_URL": f"{server}127.0.0.1:{port}",
        "MAIL_FROM": "Roundhouse <turns@play.test>",
        "PUBLIC_URL": "https://play.test/",
        "MAIL_DELAY": "0",
    }
    return read_options(
        Settings.parse({f"ROUNDHOUSE_{name}": value for name, value in (settings | more).items()})
    )
