"""Loads a user's bot named as `module:Class`. Loading runs the module, so no server may use this."""

import inspect
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

from roundhouse.bots.base import Bot
from roundhouse.view import Move, View
from roundhouse_kernel.messages import Refusal


class CustomBot(Bot):
    """Wraps the user's class, and reports its exceptions as refusals that name the bot."""

    def __init__(self, name: str, seed: int) -> None:
        self._name = name
        kind = self._find_class()
        with self._reporting_errors():
            self._bot: Bot = kind(**{"seed": seed} if "seed" in inspect.signature(kind).parameters else {})

    def choose(self, view: View) -> Move:
        with self._reporting_errors():
            move: object = self._bot.choose(view)
        if not isinstance(move, Move):
            raise Refusal(
                "bot_chose_no_move",
                "The bot {bot} must choose one of `view.moves`, but returned a {type}.",
                bot=self._name,
                type=type(move).__name__,
            )
        return move

    def _find_class(self) -> type[Bot]:
        module, _, attribute = self._name.partition(":")
        found = None
        if all(part.isidentifier() for part in module.split(".")):
            with self._reporting_errors():
                found = getattr(import_module(module), attribute, None)
        if not (isinstance(found, type) and issubclass(found, Bot)):
            raise Refusal(
                "not_a_bot_class",
                "{bot} does not name a subclass of roundhouse.Bot, as module:Class.",
                bot=self._name,
            )
        return found

    @contextmanager
    def _reporting_errors(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            module = self._name.partition(":")[0]
            lines = [
                f" ({frame.f_code.co_filename}, line {line})"
                for frame, line in traceback.walk_tb(error.__traceback__)
                if frame.f_globals.get("__name__") == module
            ]
            fault = f"{type(error).__name__}: {error}{lines[-1] if lines else ''}"
            raise Refusal(
                "bot_failed", "The bot {bot} failed: {fault}", bot=self._name, fault=fault
            ) from error
