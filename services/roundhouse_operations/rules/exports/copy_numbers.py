"""Tracks the numbered copies of shares, trains and tiles, which exports name and our state does not."""

from roundhouse_kernel.messages import Refusal
from roundhouse_operations.rules.exports.action import Action
from roundhouse_rail.abilities import BonusShare
from roundhouse_rail.components import PRESIDENT_SHARES
from roundhouse_rail.hooks import first
from roundhouse_rail.money import BANK, Holder
from roundhouse_rail.spec import Spec
from roundhouse_rail.state import State

IPO, POOL = "ipo", "pool"
_GONE = "gone"
_CERTIFICATES = 9


def type_of(copy: str) -> str:
    """The type of a train, or the number of a tile."""
    return copy.rpartition("-")[0]


def presidency(corporation: str) -> str:
    return f"{corporation}_0"


class CopyNumbers:
    def __init__(self, spec: Spec) -> None:
        # Shares are kept in the order acquired, which decides which ones a new president hands over.
        self.holders: dict[str, Holder] = {
            f"{id}_{n}": IPO for id in spec.corporations for n in range(_CERTIFICATES)
        }
        self.trains: dict[str, str] = {}
        """The owner of each train that has left the bank: a corporation, or the pool."""
        self.tiles: dict[str, str] = {}
        """The copy of the tile last laid on each hex."""
        self._given_up = POOL if spec.discards_go_to_pool else _GONE
        self._with_bonus = next(
            (id for id, each in spec.privates.items() if isinstance(each.ability, BonusShare)), ""
        )
        """The private that comes with a share, until it has."""

    def shares(self, corporation: str, holder: Holder) -> list[str]:
        """The holder's 10% shares, oldest first."""
        held = (share for share, where in self.holders.items() if where == holder)
        return [share for share in held if share[:-2] == corporation and share != presidency(corporation)]

    def holder(self, share: str) -> Holder:
        if share not in self.holders:
            raise Refusal("unknown_share", "There is no share '{name}'.", name=share)
        return self.holders[share]

    def next_train(self, state: State, train: str) -> str:
        """The id of the copy of this train that the bank sells next."""
        if (own := first(state.spec.hooks.next_train_copy, state, train)) is not None:
            return f"{train}-{own}"
        return next(
            id for copy in range(len(self.trains) + 1) if (id := f"{train}-{copy}") not in self.trains
        )

    def owned_trains(self, corporation: str, train: str) -> list[str]:
        return [id for id, owner in self.trains.items() if owner == corporation and type_of(id) == train]

    def train_owner(self, state: State, id: str) -> str:
        """The copy's corporation, POOL, or BANK if it is next for sale. Any other copy is refused."""
        train, _, copy = id.partition("-")
        owner = self.trains.get(id, BANK)
        unlimited = train == state.spec.last_train.id
        on_top = train in state.spec.trains and (
            copy.isdigit() if unlimited else id == self.next_train(state, train)
        )
        if owner == _GONE or (owner == BANK and not on_top):
            raise Refusal("train_not_in_play", "Train {name} is neither in play nor next for sale.", name=id)
        return owner

    def free_copies(self, state: State, tile: str) -> list[str]:
        # `self.tiles` may be stale: a title's own rule can clear a hex with no action in the export.
        laid = {self.tiles[hex] for hex in state.tiles}
        return [
            id
            for copy in range(state.spec.board.tile_counts.get(tile, 0))
            if (id := f"{tile}-{copy}") not in laid
        ]

    def city_id(self, state: State, hex: str, city: int) -> str:
        return f"{self.tiles[hex] if hex in state.tiles else state.spec.board.hexes[hex].export_id}-{city}"

    def city(self, state: State, id: str) -> tuple[str, int]:
        tile, _, city = id.rpartition("-")
        hexes = [hex for hex in state.tiles if self.tiles[hex] == tile] or [
            hex.id
            for hex in state.spec.board.hexes.values()
            if hex.id not in state.tiles and (tile == hex.export_id or type_of(tile) == hex.id)
        ]
        if not hexes or city not in ("0", "1"):
            raise Refusal("unknown_city", "There is no city '{name}' on the map.", name=id)
        return hexes[0], int(city)

    def record(self, action: Action, seat: int, after: State) -> None:
        """Update the owners after an action that the game has accepted."""
        match action.type:
            case "par":
                self._give([presidency(action.text("corporation"))], seat)
            case "buy_shares":
                self._give(shares := action.texts("shares"), seat)
                self._follow_presidency(after, shares[0][:-2])
            case "sell_shares":
                self._give(shares := action.texts("shares"), POOL)
                self._follow_presidency(after, corporation := shares[0][:-2])
                if len(self.shares(corporation, POOL)) > after.corporations[corporation].pool:
                    # Half of the president's certificate was sold.
                    self._give(self.shares(corporation, POOL)[:1], seat)
            case "lay_tile":
                self.tiles[action.text("hex")] = action.text("tile")
            case "buy_train":
                self.trains[action.text("train")] = action.text("entity")
                if action.has("exchange"):
                    self.trains[action.text("exchange")] = self._given_up
            case "discard_train":
                self.trains[action.text("train")] = self._given_up
        if self._with_bonus in after.privates:
            self._give([f"{after.bonus_share}_1"], after.privates[self._with_bonus])
            self._with_bonus = ""

    def _follow_presidency(self, state: State, corporation: str) -> None:
        president, holder = state.corporations[corporation].president, self.holders[presidency(corporation)]
        if president is not None and holder != president:
            self._give(self.shares(corporation, president)[:PRESIDENT_SHARES], holder)
            self._give([presidency(corporation)], president)

    def _give(self, shares: list[str], holder: Holder) -> None:
        for share in shares:
            del self.holders[share]
            self.holders[share] = holder
