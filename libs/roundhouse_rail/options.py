"""Checks the options with which a game is set up."""

from collections.abc import Sequence

from google.protobuf.message import Message

from roundhouse_kernel.draws import draw
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.rail.v1.pieces_pb2 import Options
from roundhouse_rail.spec import Spec


def checked_options(spec: Spec, options: Message) -> Options:
    """All rail titles share one message of options, of which each takes only its own."""
    given = options.ListFields()
    if not isinstance(options, Options) or any(
        field.enum_type and value not in field.enum_type.values_by_number for field, value in given
    ):
        raise Refusal("wrong_options", "Those are not options of {title}.", title=spec.id)
    for field, _ in given:
        if field.name not in ("optional_rules", *(option.id for option in spec.options)):
            raise Refusal(
                "unknown_option", "{title} has no option {option}.", title=spec.id, option=field.name
            )
    spec.with_rules(options.optional_rules)
    return options


def chosen_or_drawn(option: str, chosen: str, among: Sequence[str], seed: bytes) -> str:
    if chosen and chosen not in among:
        raise Refusal(
            "bad_option", "The option {option} is one of {values}.", option=option, values=", ".join(among)
        )
    return chosen or among[draw(seed, option, len(among))]
