"""A checker and a brute-force solver that share no code with the router. They read only the map."""

from functools import cache
from itertools import pairwise

from roundhouse_rail.registry import rail_title

# Written from the rules, so that a mistake in a title's data shows too.
AREAS = {"1830": [{"A9", "A11"}, {"I1", "J2"}]}
BYPASSES = {"1830": {"H12"}}
BONUS_ENDS = {"1882": [{"B12", "B2"}, {"B12", "I1"}]}
UNCOUNTED = {"1882": {"B6"}}
DIESEL_FARES = {"1889": {"F1": 100, "J1": 80, "L7": 80}}


def title(position):
    return position.get("title", "1882")


def hexes_of(position):
    return rail_title(title(position)).board.hexes


def face(position, hex):
    if hex not in position["tiles"]:
        return hexes_of(position)[hex].printed
    tile, rotation = position["tiles"][hex].split("/")
    return rail_title(title(position)).board.face(tile, int(rotation))


def owners(position, stop):
    return [token["owner"] for token in position["tokens"] if (token["hex"], token["city"]) == stop]


def has_station(position, stop):
    own = "neutral" if position["corporation"] == "CN" else position["corporation"]
    return own in owners(position, stop)


def printed(position, stop):
    return face(position, stop[0]).stops[stop[1]]


def may_pass(position, stop):
    if printed(position, stop).kind != "city":
        return printed(position, stop).kind == "town"
    held = owners(position, stop)
    return len(held) < printed(position, stop).slots or "neutral" in held or has_station(position, stop)


def fare(position, train, stop):
    if train == "D" and stop[0] in DIESEL_FARES.get(title(position), {}):
        return DIESEL_FARES[title(position)][stop[0]]
    return (
        printed(position, stop).late_revenue
        if position["phase"] in "56D"
        else printed(position, stop).revenue
    )


def revenue(position, train, stops):
    bonus = 100 * ({stops[0][0], stops[-1][0]} in BONUS_ENDS.get(title(position), []))
    return sum(fare(position, train, stop) for stop in stops) + bonus


def within_length(position, train, stops):
    uncounted = UNCOUNTED.get(title(position), ())
    return train == "D" or sum(hex not in uncounted for hex, _ in stops) <= int(train)


def touches_an_area_twice(position, stops):
    return any(sum(hex in area for hex, _ in stops) > 1 for area in AREAS.get(title(position), []))


def stops_along(position, route):
    """Asserts that track joins the hexes, from a stop to a stop."""
    stops, hexes, bypassed = [], route["hexes"], route.get("bypassed", ())
    bypasses = BYPASSES.get(title(position), set())
    assert set(bypassed) <= bypasses.intersection(hexes[1:-1])
    for before, hex, after in zip([None, *hexes], hexes, [*hexes[1:], None], strict=False):
        here = face(position, hex)
        edges = [hexes_of(position)[hex].neighbours.index(other) for other in (before, after) if other]
        if len(edges) == 2 and edges[1] in here.onward[edges[0]] and (hex in bypassed or hex not in bypasses):
            continue
        (stop,) = {here.stop_at[edge] for edge in edges}
        assert stop is not None, f"no track on {hex}"
        stops.append((hex, stop))
    return stops


def assert_legal(position, answer):
    """The answer is in its JSON form."""
    idle, crossed = list(position["trains"]), []
    for route in answer["routes"]:
        idle.remove(route["train"])
        stops = stops_along(position, route)
        assert stops == [(stop["hex"], stop["index"]) for stop in route["stops"]]
        assert len(stops) == len(set(stops)) >= 2
        assert within_length(position, route["train"], stops)
        assert not touches_an_area_twice(position, stops)
        assert any(has_station(position, stop) for stop in stops)
        assert all(may_pass(position, stop) for stop in stops[1:-1])
        assert route["revenue"] == revenue(position, route["train"], stops)
        assert [stop["revenue"] for stop in route["stops"]] == [
            fare(position, route["train"], s) for s in stops
        ]
        assert route["revenue"] == route["bonus"] + sum(stop["revenue"] for stop in route["stops"])
        crossed += map(frozenset, pairwise(route["hexes"]))
    assert answer["upper_bound"] >= answer["revenue"]
    assert answer["optimal"] == (answer["upper_bound"] == answer["revenue"])
    assert len(crossed) == len(set(crossed))
    assert answer["revenue"] == sum(route["revenue"] for route in answer["routes"])


def every_route(position):
    """As (stops, sides), found hex by hex from every stop of the map."""

    def leave(hex, edges, stops, sides):
        for edge in edges:
            beyond = hexes_of(position)[hex].neighbours[edge]
            if (side := frozenset((hex, beyond))) in sides:
                continue
            there, entry = face(position, beyond), (edge + 3) % 6
            yield from leave(beyond, there.onward[entry], stops, sides | {side})
            stop = (beyond, there.stop_at[entry])
            if stop[1] is not None and stop not in stops:
                yield [*stops, stop], sides | {side}
                if may_pass(position, stop):
                    yield from leave(beyond, there.exits[stop[1]], [*stops, stop], sides | {side})

    for hex in hexes_of(position):
        for index, edges in enumerate(face(position, hex).exits):
            for stops, sides in leave(hex, edges, [(hex, index)], frozenset()):
                if stops[0] < stops[-1] and any(has_station(position, stop) for stop in stops):
                    yield stops, sides


def brute_force(position):
    """The best revenue, by trying every route for every train that is not pinned."""
    idle, kept, taken = list(position["trains"]), 0, set()
    for pin in position.get("pinned", []):
        idle.remove(pin["train"])
        kept += revenue(position, pin["train"], stops_along(position, pin))
        taken.update(map(frozenset, pairwise(pin["hexes"])))
    routes = [route for route in every_route(position) if not touches_an_area_twice(position, route[0])]
    bits = {side: 1 << n for n, side in enumerate({side for _, sides in routes for side in sides})}
    options = {
        train: [
            (revenue(position, train, stops), sum(map(bits.get, sides)))
            for stops, sides in routes
            if within_length(position, train, stops) and not sides & taken
        ]
        for train in idle
    }

    @cache
    def best(first, used):
        """For the idle trains from `first` on, beside the sides whose bits are in `used`."""
        if first == len(idle):
            return 0
        free = [(earned, sides) for earned, sides in options[idle[first]] if not sides & used]
        return max(earned + best(first + 1, used | sides) for earned, sides in [(0, 0), *free])

    return kept + best(0, 0)
