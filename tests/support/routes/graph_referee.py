"""The rules of a run on a graph, written for plainness. It shares no code with the router."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise, product


def by_train(item, field, train, default=0):
    return item.get(f"{field}_by_train", {}).get(train.get("name", ""), item.get(field, default))


def distinct(items):
    return len(set(items)) == len(items)


@dataclass
class Route:
    """One train's way over a graph, legal or not. `points` are the stops and sides between its `segments`."""

    graph: dict
    number: int
    points: list
    segments: list

    @cached_property
    def train(self):
        return self.graph["trains"][self.number]

    @cached_property
    def stops(self):
        by_id = {stop["id"]: stop for stop in self.graph["stops"]}
        return [by_id[point] for point in self.points if point in by_id]

    @cached_property
    def track(self):
        return [self.graph["segments"][index] for index in self.segments]

    @cached_property
    def sides(self):
        return [point for point in self.points if point in self.graph.get("sides", ())]

    @cached_property
    def occupied(self):
        """What no other route may use. Ids are text and indexes are numbers, so they cannot be confused."""
        return {(self.train.get("layer", 0), thing) for thing in [*self.sides, *self.segments]}

    @cached_property
    def grouped(self):
        return {
            (group, index)
            for index, segment in zip(self.segments, self.track, strict=True)
            for group in segment.get("groups", ())
        }

    def broken_rules(self):
        train, stops = self.train, self.stops
        ends = [stops[0], stops[-1]]
        length = sum(by_train(stop, "length", train, 1) for stop in stops)
        length += sum(by_train(segment, "length", train) for segment in self.track)
        turns = zip(self.points[1:-1], pairwise(self.track), strict=True)
        kept = {
            "ends at stops": [stop["id"] for stop in ends] == [self.points[0], self.points[-1]],
            "no stop or side twice": distinct(self.points),
            "no reversing": not any(point in self.sides and same_hex(*pair) for point, pair in turns),
            "a station": any(stop.get("station") for stop in stops),
            "blocked": not any(stop.get("blocked") for stop in stops[1:-1]),
            "length": length <= train.get("length", length),
            "the train's min_stops": len(stops) >= train.get("min_stops", 2),
            "a stop's min_stops": all(len(stops) >= stop.get("min_stops", 0) for stop in stops),
            "ends_at_stations": not train.get("ends_at_stations") or all(end.get("station") for end in ends),
            "stop groups": distinct([group for stop in stops for group in set(stop.get("groups", ()))]),
            "segment groups": distinct([group for group, _ in self.grouped]),
        }
        broken = [rule for rule, holds in kept.items() if not holds]
        return broken or ([] if self.payments else ["pay"])

    @cached_property
    def payments(self):
        """For each legal choice of paid stops: the revenue before bonuses, and the bonuses that it meets."""
        forced = {stop["id"] for stop in self.stops if stop.get("always_paid")}
        on_track = sum(segment.get("revenue", 0) for segment in self.track)
        found = set()
        for paid in combinations(self.stops, min(len(self.stops), self.train.get("pay", len(self.stops)))):
            ids = {stop["id"] for stop in paid}
            if forced <= ids and any(stop.get("station") for stop in paid):
                revenue = on_track + sum(by_train(stop, "revenue", self.train) for stop in paid)
                met = [n for n, bonus in enumerate(self.graph.get("bonuses", ())) if self.meets(bonus, ids)]
                found.add((revenue, frozenset(met)))
        # Of the choices that meet the same bonuses, only the richest can count. It is sorted last.
        return {met: revenue for revenue, met in sorted(found, key=lambda choice: choice[0])}

    def meets(self, bonus, paid):
        paid_ends = paid & {self.points[0], self.points[-1]}
        return paid_ends >= set(bonus.get("ends", ())) and all(
            paid & set(ids) for ids in bonus.get("via", ())
        )

    def amount(self, bonus):
        return by_train(bonus, "amount", self.train) * (len(self.stops) if bonus.get("per_stop") else 1)


def same_hex(segment, other):
    return bool(segment.get("hex")) and segment["hex"] == other.get("hex")


def clash(route, other):
    """Whether one run cannot hold both."""
    groups = [group for group, _ in route.grouped | other.grouped]
    return not (route.occupied.isdisjoint(other.occupied) and distinct(groups))


def revenues(graph, run):
    """Every way to pay a run, as a revenue for each route. There is none if it misses a required bonus."""
    for met in product(*(route.payments for route in run)):
        earners = []  # for each bonus, the sets of routes that may take it
        for number, bonus in enumerate(graph.get("bonuses", ())):
            able = [place for place in range(len(run)) if number in met[place]]
            if run and not able and bonus.get("required"):
                earners.append([])
            elif able and bonus.get("once"):
                earners.append([[place] for place in able])
            else:
                earners.append([able])
        for taken in product(*earners):
            earned = [route.payments[bonuses] for route, bonuses in zip(run, met, strict=True)]
            for bonus, places in zip(graph.get("bonuses", ()), taken, strict=True):
                for place in places:
                    earned[place] += run[place].amount(bonus)
            yield earned


def keeps_pin(graph, number, segments):
    pins = [pin["segments"] for pin in graph.get("pinned", ()) if pin.get("train", 0) == number]
    return all(segments in (pin, pin[::-1]) for pin in pins)


def stated_route(graph, stated):
    number, segments = stated.get("train", 0), stated.get("segments", [])
    assert 0 <= number < len(graph["trains"]), f"no such train: {stated}"
    points = [stated["stops"][0]]
    for index in segments:
        assert 0 <= index < len(graph["segments"]), f"no such segment: {stated}"
        ends = graph["segments"][index]["ends"]
        assert points[-1] in ends, f"the track has a gap: {stated}"
        points.append(ends[1 - ends.index(points[-1])])
    route = Route(graph, number, points, segments)
    assert [stop["id"] for stop in route.stops] == stated["stops"], f"not the track's stops: {stated}"
    assert not route.broken_rules(), f"{stated} breaks {route.broken_rules()}"
    return route


def check(graph, answer):
    """Asserts that an answer, as JSON, is a legal run and states the most that its routes can earn."""
    stated = answer.get("routes", [])
    run = [stated_route(graph, route) for route in stated]
    segments = {route.number: route.segments for route in run}
    assert len(segments) == len(run), "a train runs twice"
    for number in range(len(graph["trains"])):
        assert keeps_pin(graph, number, segments.get(number)), f"train {number} leaves its pinned route"
    for route, other in combinations(run, 2):
        assert not clash(route, other), f"trains {route.number} and {other.number} clash"
    possible = list(revenues(graph, run))
    assert possible, "a required bonus is missed"
    most, claimed = max(map(sum, possible)), [route.get("revenue", 0) for route in stated]
    assert claimed in possible, f"the routes cannot earn {claimed}, only {possible}"
    assert answer.get("revenue", 0) == sum(claimed) == most, f"the run earns {most}"


def walks(graph):
    """Each way from a stop to a stop that repeats no point and never reverses, in one of its directions."""
    stops = [stop["id"] for stop in graph["stops"]]
    onward = {point: [] for point in [*stops, *graph.get("sides", ())]}
    for index, segment in enumerate(graph["segments"]):
        one, other = segment["ends"]
        onward[one].append((index, other))
        onward[other].append((index, one))

    def extend(points, segments):
        at_stop = points[-1] in stops
        if at_stop and points[0] <= points[-1]:
            yield points, segments
        for index, point in onward[points[-1]]:
            reverses = not at_stop and same_hex(graph["segments"][segments[-1]], graph["segments"][index])
            if point not in points and not reverses:
                yield from extend([*points, point], [*segments, index])

    for stop in stops:
        yield from extend([stop], [])


def legal_routes(graph, number):
    routes = (Route(graph, number, *walk) for walk in walks(graph))
    return [route for route in routes if not route.broken_rules()]


def brute_force(graph):
    """The most that any legal run earns, or None if the pinned routes allow no run."""
    runs = [[]]
    for number in range(len(graph["trains"])):
        routes = [route for route in legal_routes(graph, number) if keeps_pin(graph, number, route.segments)]
        idle = runs if keeps_pin(graph, number, None) else []
        runs = idle + [
            [*run, route] for run in runs for route in routes if not any(clash(route, r) for r in run)
        ]
    return max((sum(earned) for run in runs for earned in revenues(graph, run)), default=None)
