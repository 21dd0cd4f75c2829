"""Lists and decides moves. A move is legal exactly when it is an option of the pending decision."""

from collections.abc import Iterator

from google.protobuf.message import Message

from roundhouse_civilization.rules import task_runner
from roundhouse_civilization.rules.core.steps import BatchBuilder, options_of
from roundhouse_civilization.rules.fold import SERVICE
from roundhouse_civilization.rules.move_details import details
from roundhouse_civilization.rules.state import State
from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.rules import Choice, Rules


def moves(state: State, seat: int) -> Iterator[Choice]:
    return (Choice(option.move, option.label) for option in options_of(state, state.task_stack[-1]))


def decide(state: State, seat: int, move: Message) -> list[Message]:
    batch = BatchBuilder(state)
    task = batch.task_stack.pop()
    for option in options_of(batch.state, task):
        if type(option.move) is type(move) and option.move == move:
            task_runner.apply(batch, option.outcome(), task.source)
            return task_runner.run_until_decision(batch)
    raise Refusal(
        "not_an_option",
        "That is not among the listed answers to the pending decision: {prompt}",
        prompt=task_runner.prompt(state),
    )


def react(state: State) -> list[Message]:
    """Never called: every batch runs to the next decision, so play is never handed to the service."""
    raise RuntimeError("a game of Civilization never settles")


RULES = Rules(SERVICE, moves, decide, react, details)
