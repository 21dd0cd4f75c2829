"""Quoting what a request said."""


def shown(text: str) -> str:
    """A stranger's text, made short and safe enough to quote in a sentence."""
    return "".join(sign if sign.isprintable() else "?" for sign in text[:60]) + "…" * (len(text) > 60)
