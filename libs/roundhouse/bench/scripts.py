"""Whole games, played beforehand in this process, so that the load generator only sends their moves."""

from collections.abc import Sequence
from typing import NamedTuple

from roundhouse.bots import bot
from roundhouse.engine import import_game, new_game
from roundhouse_kernel import json_codec
from roundhouse_kernel.envelope import move_kind
from roundhouse_kernel.titles import registry
from roundhouse_kernel.wire import write_move

SEATS = 4


class ScriptedMove(NamedTuple):
    before: int
    after: int
    """The version at which a seat is next to move. Each version beyond `before + 1` is a hand-over."""
    move: bytes
    """As JSON."""
    service: str

    def body(self, version: int | None = None) -> bytes:
        return b'{"version":%d,"move":%b}' % (self.before if version is None else version, self.move)


class Script(NamedTuple):
    title: str
    file: bytes
    steps: Sequence[ScriptedMove]


class Stretch(NamedTuple):
    """The moves that are played in one fork of a script."""

    script: Script
    steps: Sequence[ScriptedMove]


def one_of_each_family(chosen: str | None = None) -> list[str]:
    """The titles of a load: each family's first, unless another is chosen. So a new title moves no figure."""
    by_family: dict[str, str] = {}
    for title in [chosen, *registry()] if chosen else registry():
        by_family.setdefault(registry()[title].family, title)
    return [title for title in registry() if title in by_family.values()]


def write_script(title: str, seed: int) -> Script:
    game = new_game(title, SEATS, seed=seed)
    bots = [bot("standard", seed=seed * SEATS + seat) for seat in range(SEATS)]
    while (seat := game.next_seat) is not None:
        game.play(bots[seat].choose(game.view(seat)))
    # The versions must be those that the server gives the file.
    file = game.export()
    batches = import_game(file, title)._table.batches
    moved = [
        (at, b.seat, b.move) for at, b in enumerate(batches) if b.seat is not None and b.move is not None
    ]
    ends = [at for at, _, _ in moved[1:]] + [len(batches)]
    steps = [
        ScriptedMove(at, end, json_codec.encode(write_move(seat, move)), move_kind(move).service)
        for (at, seat, move), end in zip(moved, ends, strict=True)
    ]
    return Script(title, file, steps)


def stretches(scripts: Sequence[Script], count: int, length: int) -> list[Stretch]:
    """Stretches taken from the scripts in turn, spread evenly from their openings to their ends."""
    found = []
    for number in range(count):
        script = scripts[number % len(scripts)]
        start = round((number + 0.5) / count * (len(script.steps) - length))
        found.append(Stretch(script, script.steps[start : start + length]))
    return found


def cut(whole: Sequence[Stretch], length: int) -> list[Stretch]:
    """The same moves, in more games."""
    return [
        Stretch(script, steps[start : start + length])
        for script, steps in whole
        for start in range(0, len(steps), length)
    ]
