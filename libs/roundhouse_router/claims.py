"""Bonuses that concern a whole run. In a run, each has a *holder*: the train that earns it, or has to."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from roundhouse_router.deadlines import is_overdue
from roundhouse_router.graph import Graph, Route, Train
from roundhouse_router.workspace import Workspace


class Claims:
    def __init__(self, workspace: Workspace, graph: Graph, deadline: int) -> None:
        self._workspace, self._graph, self._deadline = workspace, graph, deadline
        self._conditions = [
            (ends, via, claim) for ends, via, _, _, claim in graph.bonuses[0].tolist() if claim
        ]
        self._ends, self._via = graph.stops[0]["ends"].tolist(), graph.stops[0]["via"].tolist()

    def within_reach(self, route: Route) -> int:
        """The claims whose conditions the route would meet if all its stops were paid."""
        ends, via = self._ends[route.stops[0]] | self._ends[route.stops[-1]], 0
        for stop in route.stops:
            via |= self._via[stop]
        return sum(
            claim for at_ends, on_way, claim in self._conditions if not at_ends & ~ends | on_way & ~via
        )

    def in_doubt(self, routes: Sequence[Route], decided: int) -> int:
        """An undecided claim that these routes may have counted twice or left unearned, or else 0."""
        some = several = 0
        for reached in map(self.within_reach, routes):
            some, several = some | reached, several | some & reached
        once, required = self._graph.once & ~decided, self._graph.required & ~decided
        claims = required & ~some or once & several or required
        return claims & -claims

    def with_holder(self, trains: Sequence[Train], claim: int, holder: int) -> tuple[Train, ...]:
        return tuple(
            train._replace(owed=train.owed | claim & self._graph.required)
            if number == holder
            else train._replace(barred=train.barred | claim & self._graph.once)
            for number, train in enumerate(trains)
        )

    def shared_out(self, trains: Sequence[Train], routes: Sequence[Route]) -> list[Route] | None:
        """The routes with their true revenues, or None if they leave a required bonus unearned."""
        best: dict[int, tuple[int, list[Route]]] = {0: (0, [])}  # By the claims that are held so far.
        for route in routes:
            options, before, best = list(self._revenues(trains[route.train], route)), best, {}
            for held, (total, priced) in before.items():
                for claims, option in options:
                    if not claims & held and total + option.revenue > best.get(held | claims, (-1,))[0]:
                        best[held | claims] = total + option.revenue, [*priced, option]
        legal = [run for held, run in best.items() if not self._graph.required & ~held]
        return max(legal, key=lambda run: run[0])[1] if legal else None

    def _revenues(self, train: Train, route: Route) -> Iterator[tuple[int, Route]]:
        """For each set of claims that the route can hold, what it then earns.

        Choosing paid stops can be slow, so for such a route an overdue search tries only a few sets.
        """
        reached, is_quick = self.within_reach(route), len(route.stops) <= train.pay
        for claims in range(reached + 1):
            if claims & ~reached:
                continue
            if is_quick or claims.bit_count() <= 1 or claims == reached or not is_overdue(self._deadline):
                holder = train._replace(barred=self._graph.once & ~claims, owed=self._graph.required & claims)
                revenue = self._workspace.price(self._graph, holder, route)
                revenue -= holder.premium * holder.owed.bit_count()
                if revenue >= 0:
                    yield claims, replace(route, revenue=revenue)
