"""Replays an export's actions, adding the consents and passes that the format leaves out."""

from collections.abc import Sequence

from roundhouse_kernel.batches import check_turn
from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.rules import Playable
from roundhouse_operations.rules.exports.action import Action, as_id
from roundhouse_operations.rules.exports.copy_numbers import CopyNumbers
from roundhouse_operations.rules.exports.translation import acting_entity, translate, used_private
from roundhouse_operations.rules.trains import treasury_has_choice
from roundhouse_proto.rail.v1.moves_pb2 import AnswerOffer, FinishBuying, VoteToEnd
from roundhouse_rail.state import State, Step
from roundhouse_rail.turn import current_step, next_turn


def changes_game(action: Action) -> bool:
    """Whether an action is a move, and not chat, a log line or a programmed order."""
    return action.type not in ("message", "log") and not action.type.startswith("program_")


def skipped_by_18xx_games(state: State) -> bool:
    """Whether 18xx.games skips this train step, in which the president may help to buy but need not.

    Roundhouse asks the president, whereas 18xx.games looks only at the treasury.
    """
    may_help = bool(state.turn.emergency_price) and not state.turn.must_buy
    return may_help and current_step(state) is Step.TRAINS and not treasury_has_choice(state)


class Replay:
    def __init__(self, table: Playable[State], player_ids: Sequence[str]) -> None:
        self.table = table
        self.player_ids = player_ids
        self.copies = CopyNumbers(table.state.spec)

    def apply(self, action: Action, following: Action | None) -> None:
        """Play one action. If the action is refused, the game is unchanged."""
        if action.type == "end_game":
            for seat in range(len(self.player_ids)):
                self.table.play(seat, VoteToEnd(agree=True))
            return
        seat = self._seat(action)
        self.table.play(seat, translate(action, seat, self.table.state, self.copies))
        if offer := self.table.state.offer:
            self.table.play(offer.seat, AnswerOffer(accept=True))
        state = self.table.state
        self.copies.record(action, seat, state)
        helps = following is not None and following.fields.get("type") in ("buy_train", "sell_shares")
        if not helps and skipped_by_18xx_games(state):
            self.table.play(state.president(state.operator.id), FinishBuying())

    def _seat(self, action: Action) -> int:
        state = self.table.state
        expected = acting_entity(state, action.type)
        entity, kind = as_id(action.fields.get("entity")), action.text("entity_type")
        if state.end:
            check_turn(next_turn(state), 0, FinishBuying())
        if kind not in ("player", "corporation", "company"):
            raise Refusal("bad_entity_type", "The field 'entity_type' is player, corporation or company.")
        if kind == "company" and (private := used_private(state, action)):
            owner = state.privates.get(private, next_turn(state).seats[0])
            return state.president(owner) if isinstance(owner, str) else owner
        if expected is None and kind == "player":
            if entity not in self.player_ids:
                raise Refusal(
                    "unknown_entity", "The export has no player '{name}'.", name=ascii(entity[:40])[1:-1]
                )
            return self.player_ids.index(entity)
        if expected is None:
            raise Refusal("players_action", "That is for a player to do, and not a corporation or private.")
        if (kind, entity) != expected:
            raise Refusal("wrong_entity", "Only {entity} can do that now.", entity=expected[1])
        return state.president(entity) if kind == "corporation" else next_turn(state).seats[0]
