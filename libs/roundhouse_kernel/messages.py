"""Sentences for players, kept as a key with arguments so that a client can translate them."""

from collections.abc import Sequence
from typing import NamedTuple

from roundhouse_proto.base.v1.phrase_pb2 import Argument, Phrase


class Who(NamedTuple):
    """An argument that is shown as the name of the player in a seat. Logs hold no names."""

    seat: int


class Term(NamedTuple):
    """An argument that names a component or one of a game's own terms, which a client translates by id."""

    id: str
    english: str


class Words:
    """A translatable sentence: its key, English template and arguments. A key has only one template."""

    __slots__ = ("arguments", "key", "template")

    def __init__(self, key: str, template: str, /, **arguments: "Value") -> None:
        self.key = key
        self.template = template
        self.arguments = arguments

    def english(self, names: Sequence[str] = ()) -> str:
        template, arguments = self.template, self.arguments
        if "currency" in arguments:
            template = template.replace("$", "{currency}")
        return template.format_map({name: _in_english(value, names) for name, value in arguments.items()})

    def in_currency(self, sign: str) -> "Words":
        """Templates write money with `$`. The argument `currency`, if there is one, takes its place."""
        if sign == "$" or "$" not in self.template:
            return self
        return Words(self.key, self.template, **self.arguments | {"currency": sign})

    def with_names(self, names: Sequence[str]) -> "Words":
        """Replaces seats with names, for a reader with no game to look them up in, as of a refused file."""
        named = {
            name: _in_english(value, names) if isinstance(value, Who) else value
            for name, value in self.arguments.items()
        }
        return Words(self.key, self.template, **named)

    def phrase(self) -> Phrase:
        """Arguments keep the English sentence's order, so a client can tell two namesakes apart."""
        names = sorted(self.arguments, key=lambda name: self.template.find("{" + name + "}"))
        return Phrase(key=self.key, arguments=[_argument(name, self.arguments[name]) for name in names])

    def __repr__(self) -> str:
        return f"Words({self.key!r}, {self.english()!r})"


Value = str | int | Who | Term | Words


class Refusal(Exception):
    """A request that the rules forbid, with a stable code and a sentence that names the rule."""

    def __init__(self, code: str, template: str, /, **arguments: Value) -> None:
        self.code = code
        self.words = Words(f"refusal.{code}", template, **arguments)

    def __str__(self) -> str:
        return self.words.english()


def enforce(objection: Refusal | None) -> None:
    """Rules return their objection, so that one function serves both to list moves and to refuse them."""
    if objection:
        raise objection


def _in_english(value: Value, names: Sequence[str]) -> str | int:
    if isinstance(value, Term):
        return value.english
    if isinstance(value, Words):
        return value.english(names)
    if not isinstance(value, Who):
        return value
    return names[value.seat] if 0 <= value.seat < len(names) else f"seat {value.seat}"


def _argument(name: str, value: Value) -> Argument:
    if isinstance(value, Who):
        return Argument(name=name, seat=value.seat)
    if isinstance(value, Term):
        return Argument(name=name, term=value.id, english=value.english)
    if isinstance(value, Words):
        return Argument(name=name, phrase=value.phrase(), english=value.english())
    if isinstance(value, int) and abs(value) < 2**31:
        return Argument(name=name, number=value)
    return Argument(name=name, text=str(value))
