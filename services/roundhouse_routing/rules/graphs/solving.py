"""The answer to a user's graph. Numba is loaded only once a search is run."""

from roundhouse_kernel.json_codec import from_document
from roundhouse_kernel.messages import Refusal, Words
from roundhouse_proto.routes.v1.graph_pb2 import Graph, GraphAnswer
from roundhouse_rail.routes.checks import MAX_SEARCH_MS
from roundhouse_router.pins import IllegalPin, NoRun, PinFault, pinned_routes
from roundhouse_routing.rules.graphs.form import GraphForm
from roundhouse_routing.rules.graphs.numbering import Numbering
from roundhouse_routing.rules.graphs.reading import read_form
from roundhouse_routing.rules.graphs.tables import router_input

_RULES: dict[PinFault, Words] = {
    "train": Words("rule.train", "one route for each train"),
    "track": Words("rule.track", "continuous track from a stop to a stop"),
    "stop_twice": Words("rule.stop_twice", "visiting a stop or a group once"),
    "side_twice": Words("rule.side_twice", "using track once"),
    "blocked": Words("rule.blocked", "blocked stops"),
    "station": Words("rule.station", "including a station"),
    "length": Words("rule.reach", "a train's length"),
    "segment_group": Words("rule.segment_group", "using one segment of a group"),
    "min_stops": Words("rule.min_stops", "the fewest stops"),
    "ends_at_stations": Words("rule.ends_at_stations", "ending at stations"),
    "pay": Words("rule.pay", "the stops that must be paid"),
}


class GraphSearch:
    def __init__(self, given: object) -> None:
        """Takes parsed JSON, a message or a form. Refuses a graph that is invalid."""
        form = self._form = given if isinstance(given, GraphForm) else read_form(given, GraphForm, Graph)
        self._numbering = Numbering(form)
        _require_unicode(form, self._numbering.stop_ids)
        self._graph, self._trains = router_input(form, self._numbering)
        self._pins = [self._numbering.pin(pin, f"pinned[{n}].segments") for n, pin in enumerate(form.pinned)]
        try:
            pinned_routes(self._graph, self._trains, self._pins)
        except IllegalPin as illegal:
            raise Refusal(
                "graph_illegal_pin",
                "{field}: this route breaks the rule on {rule}.",
                field=f"pinned[{illegal.index}]",
                rule=_RULES[illegal.fault],
            ) from None

    def solve(self, seconds: float = MAX_SEARCH_MS / 1000) -> GraphAnswer:
        """Refuses pins beside which no run is found that earns the required bonuses."""
        from roundhouse_router.search import best_run

        form = self._form
        seconds = min(seconds, (form.time_limit_ms or MAX_SEARCH_MS) / 1000)
        try:
            run = best_run(self._graph, self._trains, seconds, self._pins)
        except NoRun:
            raise Refusal(
                "graph_no_run",
                "{field}: no run was found that keeps these routes and earns every required bonus.",
                field="pinned",
            ) from None
        answer = GraphAnswer(
            name=form.name, revenue=run.revenue, optimal=run.optimal, upper_bound=run.upper_bound
        )
        for route in run.routes:
            answer.routes.add(
                train=route.train,
                name=form.trains[route.train].name,
                revenue=route.revenue,
                stops=map(self._numbering.stop_ids.__getitem__, route.stops),
                segments=self._numbering.segments(route),
            )
        return answer


def _require_unicode(form: GraphForm, ids: list[str]) -> None:
    """JSON may hold half of a surrogate pair, which the answer's message cannot."""
    names = [train.name for train in form.trains]
    if not "".join([form.name, *ids, *names]).isascii():
        texts = {"stops": [{"id": id} for id in ids], "trains": [{"name": name} for name in names]}
        from_document(texts | {"name": form.name}, Graph())
