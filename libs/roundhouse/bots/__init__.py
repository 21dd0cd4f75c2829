"""Bots: strategies that see one seat's view and choose among its moves."""

from collections.abc import Callable

from roundhouse.bots.base import Bot
from roundhouse.bots.random import RandomBot
from roundhouse.bots.standard import StandardBot
from roundhouse_kernel.messages import Refusal

__all__ = ["BOTS", "Bot", "bot"]

BOTS: dict[str, Callable[[int | None], Bot]] = {"random": RandomBot, "standard": StandardBot}


def bot(name: str, seed: int | None = None) -> Bot:
    """One of the built-in bots. The same seed gives the same choices."""
    if name not in BOTS:
        raise Refusal("no_such_bot", "A bot is one of: {bots}.", bots=", ".join(BOTS))
    return BOTS[name](seed)
