"""The service's rules. A move is legal exactly when it is an option of the pending decision."""

from collections.abc import Iterator

from google.protobuf.message import Message

from roundhouse_civilization.rules import flow
from roundhouse_civilization.rules.core.play import Play, options
from roundhouse_civilization.rules.details import details
from roundhouse_civilization.rules.fold import SERVICE
from roundhouse_civilization.rules.state import State
from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.rules import Choice, Rules


def moves(state: State, seat: int) -> Iterator[Choice]:
    return (Choice(option.move, option.label) for option in options(state, state.plans[-1]))


def decide(state: State, seat: int, move: Message) -> list[Message]:
    play = Play(state)
    task = play.plans.pop()
    for option in options(play.state, task):
        if type(option.move) is type(move) and option.move == move:
            flow.carry_out(play, option.outcome(), task.source)
            return flow.run_on(play)
    raise Refusal(
        "not_an_option",
        "That is not among the listed answers to the pending decision: {prompt}",
        prompt=flow.prompt(state),
    )


def react(state: State) -> list[Message]:
    """Every batch runs on to the next decision, so play is never handed to the service."""
    raise RuntimeError("a game of Civilization never settles")


RULES = Rules(SERVICE, moves, decide, react, details)
