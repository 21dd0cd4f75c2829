"""Quotes a caller's text in an error message."""


def shown(text: str) -> str:
    """Untrusted text, shortened and made printable so that it is safe to quote."""
    return "".join(char if char.isprintable() else "?" for char in text[:60]) + "…" * (len(text) > 60)
