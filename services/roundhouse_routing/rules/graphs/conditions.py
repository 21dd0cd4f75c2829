"""The conditions and claims of a graph's bonuses, as the bits by which the router knows them."""

from collections.abc import Sequence

from roundhouse_kernel.json_codec import shown
from roundhouse_kernel.messages import Refusal
from roundhouse_router.graph import MAX_CLAIMS, MAX_CONDITIONS
from roundhouse_routing.rules.graphs.form import BonusForm
from roundhouse_routing.rules.graphs.numbering import require_ends


class Conditions:
    def __init__(self, bonuses: Sequence[BonusForm], stops: Sequence[str]) -> None:
        self.ends: dict[str, int] = {}
        """By stop, the conditions that it meets as an end."""
        self.via: dict[str, int] = {}
        """By stop, the conditions that it meets anywhere."""
        self.of_bonus: list[tuple[int, int, int]] = []
        """Each bonus's `ends`, `via` and `claim`."""
        self.once = self.required = 0
        self._stops = set(stops if bonuses else ())
        self._lists: dict[frozenset[str], int] = {}
        for index, bonus in enumerate(bonuses):
            self._add(bonus, f"bonuses[{index}]")

    def _add(self, bonus: BonusForm, field: str) -> None:
        require_ends(bonus.ends, 0, self._stops, f"{field}.ends")
        ends = via = claim = 0
        for id in bonus.ends:
            ends |= self.ends.setdefault(id, 1 << len(self.ends))
        for index, ids in enumerate(bonus.via):
            via |= self._condition(ids, f"{field}.via[{index}]")
        if max(len(self.ends), len(self._lists)) > MAX_CONDITIONS:
            raise Refusal(
                "graph_too_many_conditions",
                "{field}: the bonuses may have {most} different ends and {most} different `via` lists.",
                field=field,
                most=MAX_CONDITIONS,
            )
        if bonus.once or bonus.required:
            if (claim := (self.once | self.required) + 1) >> MAX_CLAIMS:
                raise Refusal(
                    "graph_too_many_claims",
                    "{field}: at most {most} bonuses may be `once` or `required`.",
                    field=field,
                    most=MAX_CLAIMS,
                )
            self.once, self.required = self.once | claim * bonus.once, self.required | claim * bonus.required
        self.of_bonus.append((ends, via, claim))

    def _condition(self, ids: Sequence[str], field: str) -> int:
        bit = self._lists.setdefault(frozenset(ids), 1 << len(self._lists))
        for id in ids:
            if id not in self._stops:
                raise Refusal(
                    "graph_unknown_stop",
                    "{field}: the graph has no stop {id}.",
                    field=field,
                    id=repr(shown(id)),
                )
            self.via[id] = self.via.get(id, 0) | bit
        return bit
