"""The part of a game's state that only 1882 has."""

from typing import NamedTuple

from roundhouse_rail.state import State


class Own(NamedTuple):
    rebellion_train: str = ""
    """The train that sets off the rebellion. No client may see it while `rebellion_hidden`."""
    rebellion_hidden: bool = False
    rebellion_over: bool = False
    extra_train_on_top: bool = False
    """Whether the bank's next train is the one that SC added."""
    nwr_tile_laid: bool = False


def own(state: State) -> Own:
    part: Own = state.own
    return part
