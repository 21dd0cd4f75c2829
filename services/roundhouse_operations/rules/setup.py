"""Sets up a new game: the rebellion's train, the bonus share and the starting cash."""

from google.protobuf.message import Message

from roundhouse_kernel.draws import draw
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1.pieces_pb2 import REBELLION_OPEN, Options, Rebellion
from roundhouse_rail.components import BONUS_SHARES, REBELLION_TRAINS, STARTING_CASH
from roundhouse_rail.money import BANK, payment


def set_up(players: int, options: Message, seed: bytes) -> list[Message]:
    if not isinstance(options, Options) or options.rebellion not in Rebellion.values():
        raise Refusal("wrong_options", "Those are not options of {title}.", title="1882")
    is_open = options.rebellion == REBELLION_OPEN
    if options.rebellion_train and not is_open:
        raise Refusal(
            "hidden_train_chosen", "A hidden rebellion's train cannot be chosen. Set rebellion to open."
        )
    train = _chosen_or_drawn("rebellion_train", options.rebellion_train, REBELLION_TRAINS, seed)
    share = _chosen_or_drawn("bonus_share", options.bonus_share, BONUS_SHARES, seed)
    emitted: list[Message] = [
        events.TableSet(
            players=players,
            bonus_share=share,
            rebellion_train=train if is_open else "",
            without_what_if=options.HasField("what_if") and not options.what_if,
        )
    ]
    if not is_open:
        emitted.append(events.RebellionHidden(train=train))
    for seat in range(players):
        emitted += payment(BANK, seat, STARTING_CASH[players], events.PURPOSE_STARTING_CASH)
    return emitted


def _chosen_or_drawn(option: str, chosen: str, among: tuple[str, ...], seed: bytes) -> str:
    if chosen and chosen not in among:
        raise Refusal(
            "bad_option", "The option {option} is one of {values}.", option=option, values=", ".join(among)
        )
    return chosen or among[draw(seed, option, len(among))]
