"""Email addresses, restricted to a form that is safe in a header and in an SMTP command."""

import hashlib
import re

from roundhouse_kernel.messages import Refusal

MAX_ADDRESS_LENGTH = 254

# Excludes % and !, which some servers treat as relay syntax, and ?, as =? starts an encoded word.
_ATOM = r"[A-Za-z0-9#$&'*+/=^_`{|}~-]+"
_LABEL = r"[A-Za-z0-9](?:[A-Za-z0-9-]{0,61}[A-Za-z0-9])?"
_ADDRESS = re.compile(rf"(?=[^@]{{1,64}}@){_ATOM}(?:\.{_ATOM})*@(?:{_LABEL}\.)+(?=[A-Za-z]){_LABEL}")


def is_address(text: str) -> bool:
    return len(text) <= MAX_ADDRESS_LENGTH and bool(_ADDRESS.fullmatch(text))


def checked_address(given: str) -> str:
    if not is_address(address := given.strip()):
        raise Refusal(
            "email_address",
            "Give one bare address in ASCII, such as ada@example.com, of up to {most} characters.",
            most=MAX_ADDRESS_LENGTH,
        )
    local, _, domain = address.partition("@")
    return f"{local}@{domain.lower()}"


def recipient_hash(address: str) -> str:
    """Hash the address, ignoring case, dots and `+tags`, which usually lead to the same person."""
    local, _, domain = address.lower().partition("@")
    return hashlib.sha256(f"{local.partition('+')[0].replace('.', '')}@{domain}".encode()).hexdigest()[:32]
