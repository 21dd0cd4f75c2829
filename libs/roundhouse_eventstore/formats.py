"""The version of the stored format. Each version has a sample in tests/samples/ that must always open."""

from roundhouse_kernel.errors import Unavailable

FORMAT = 3


def require_known(found: int, known: int = FORMAT) -> None:
    if found > known:
        raise Unavailable(
            "newer_format",
            "This is stored in format {found}, and the server reads up to {known}. Upgrade Roundhouse.",
            found=found,
            known=known,
        )
