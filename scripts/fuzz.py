"""Fuzz a reader of users' files with Atheris. It must accept an input or refuse it: all else is a fault.

Usage: fuzz.py READER FOLDER [libFuzzer's options]. The folder keeps the corpus, and any input that fails.
"""

import json
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import atheris

PACKAGES = ["kernel", "rail", "market", "map", "operations", "civilization", "tournaments", "t1882"]
with atheris.instrument_imports(include=[f"roundhouse_{name}" for name in PACKAGES]):
    import roundhouse
    from roundhouse.titles import TITLES, load_title
    from roundhouse_kernel.errors import Malformed
    from roundhouse_kernel.files import MAX_GAME_BYTES, read_json
    from roundhouse_kernel.messages import Refusal
    from roundhouse_proto.api.v1.tournaments_pb2 import PreviewSheetRequest
    from roundhouse_tournaments.sheets import Roster, open_sheet, preview

    for title in TITLES:
        load_title(title)

EDGE_VALUES = [
    None,
    True,
    0,
    -1,
    1,
    2,
    5,
    2**31 - 1,
    2**31,
    10**30,
    0.5,
    1e999,
    "",
    "0",
    "\ud800",
    "²",
    "{x}",
    [],
    {},
]
SHEET = 'Open\nName;Username;Player id;Bot\n"Sá; Ana";ana;;\nBen;;p1;\nCleo;;;random\n'.encode()
ANNA = {
    "leader": "egypt", "capital": "0,0", "row": ["iron_working", "economy"], "trade": {"military": 2},
    "government": "autocracy", "resources": ["oil"], "diplomacy": [{"card": "embassy", "giver": 1}],
    "cities": ["3,0"], "tokens": ["1,0"], "reinforced": ["0,1"], "districts": {"campus": "-1,0"},
    "armies": ["2,1"], "caravans": ["1,1"], "claims": [], "tech": 9,
}  # fmt: skip
SPACES = [{"at": ["0,0"], "radius": 3}, {"at": ["3,0"], "fort": True}, {"at": ["0,-3"], "barbarian": "A"}]
SCENARIOS = [
    {"spaces": SPACES, "players": [ANNA, {"capital": "-3,3"}], "wonders": {"petra": "3,0"}, "round": 8},
    {"ready_made": True, "dice": [3], "first": 1, "turn": 0, "stack_size": 2, "on_offer": ["petra"]},
    {"ready_made": True, "tiles": [{"tile": "5B", "at": "20,-1", "rotation": 1}], "barbarians": {"A": ""}},
]


def exports(title: str) -> Iterator[bytes]:
    for moves in 8, 40, 120:
        game, rng = roundhouse.new_game(title, 3, seed=moves), random.Random(moves)
        while moves and not game.finished:
            game.play(rng.choice(game.moves()))
            moves -= 1
        yield game.export()


def exercise(game: roundhouse.Game) -> None:
    """An accepted game must also be viewable, playable and exportable."""
    game.view(0)
    if moves := game.moves():
        game.play(moves[0])
    game.export()


def sheet(data: bytes) -> None:
    preview(open_sheet(PreviewSheetRequest(file=data)), Roster())


def scenario(data: bytes) -> None:
    options = {"scenario": read_json(data, MAX_GAME_BYTES)}
    exercise(roundhouse.new_game("civilization", 2, 1, **options))


def value_slots(document: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(document, dict | list):
        for key in document if isinstance(document, dict) else range(len(document)):
            yield document, key
            yield from value_slots(document[key])


def mutate(data: bytes, max_size: int, seed: int) -> bytes:
    """Mutated bytes are seldom valid JSON, so most mutations change a value instead."""
    rng = random.Random(seed)
    with suppress(ValueError, RecursionError):
        document = json.loads(data)
        if rng.random() < 0.9 and (found := list(value_slots(document))):
            (holder, key), (other, other_key) = rng.choices(found, k=2)
            alike = [it[name] for it, name in found if name == key]
            match rng.randrange(6):
                case 0:
                    del holder[key]
                case 1:
                    holder[key] = atheris.Mutate(str(holder[key]).encode(errors="replace")[:40], 40).decode(
                        "latin-1"
                    )
                case 2 if isinstance(holder, dict):
                    holder[str(other_key)] = json.loads(json.dumps(other[other_key]))
                case 2 | 3:
                    holder[key] = json.loads(json.dumps(rng.choice(alike)))
                case _:
                    holder[key] = rng.choice(EDGE_VALUES)
            return json.dumps(document).encode()[:max_size]
    return atheris.Mutate(data, max_size)


READERS: dict[str, tuple[Callable[[bytes], object], Callable[[], Any]]] = {
    **{
        title: (lambda data: exercise(roundhouse.import_game(data)), partial(exports, title))
        for title in TITLES
    },
    "scenario": (scenario, lambda: (json.dumps(each).encode() for each in SCENARIOS)),
    "sheet": (sheet, lambda: [SHEET, b"sep=|\r\nFirst name|Surname\r\nA|B\r\n"]),
}


def main() -> None:
    if len(sys.argv) < 3 or sys.argv[1] not in READERS:
        sys.exit(f"{__doc__}READER is one of {', '.join(READERS)}.")
    (read, samples), folder = READERS[sys.argv[1]], Path(sys.argv[2])
    folder.mkdir(parents=True, exist_ok=True)
    for index, sample in enumerate(samples()):
        (folder / f"sample-{index}").write_bytes(sample)

    def attempt(data: bytes) -> None:
        try:
            read(data)
        except (Refusal, Malformed) as refusal:
            str(refusal).encode()  # The message must be valid UTF-8.

    options = [f"-artifact_prefix={folder}/", "-max_total_time=45", "-timeout=20", "-print_final_stats=1"]
    atheris.Setup([sys.argv[0], str(folder), *options, *sys.argv[3:]], attempt, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
