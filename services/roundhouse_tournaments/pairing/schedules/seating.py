"""Orders each table so that everybody has each seat as equally often as can be.

This is an edge colouring of the bipartite graph of tables and players, in which the colours are seats.
"""

from collections import Counter, defaultdict

Node = tuple[int, int]
"""A table as (-1, its index), or a player with the number of a batch of their games."""


def seated(tables: list[list[int]]) -> list[tuple[int, ...]]:
    """Return the tables in seat order. Their sizes may differ by one."""
    seats = min(map(len, tables))
    last = _last_seats({number: table for number, table in enumerate(tables) if len(table) > seats})
    # A batch has one game for each seat, so a proper colouring gives it every seat once.
    games: Counter[int] = Counter()
    edges: defaultdict[Node, dict[int, Node]] = defaultdict(dict)
    for number, table in enumerate(tables):
        for player in table:
            if player != last.get(number):
                _colour(edges, (-1, number), (player, games[player] // seats), seats)
                games[player] += 1
    lineups = [tuple(edges[-1, number][seat][0] for seat in range(seats)) for number in range(len(tables))]
    return [(*lineup, last[number]) if number in last else lineup for number, lineup in enumerate(lineups)]


def _colour(edges: defaultdict[Node, dict[int, Node]], table: Node, batch: Node, seats: int) -> None:
    """Add an edge, after exchanging two colours along a path so that one is free at both ends (König)."""
    seat, spare = (min(set(range(seats)) - set(edges[node])) for node in (table, batch))
    node: Node | None = batch
    leaving, arriving = seat, spare
    while node is not None:
        at = edges[node]
        node, back = at.pop(leaving, None), at.pop(arriving, None)
        if node is not None:
            at[arriving] = node
        if back is not None:
            at[leaving] = back
        leaving, arriving = arriving, leaving
    edges[table][seat], edges[batch][seat] = batch, table


def _last_seats(larger: dict[int, list[int]]) -> dict[int, int]:
    """Share out the extra seats of the larger tables, each along an augmenting path to who has fewest."""
    held: defaultdict[int, list[int]] = defaultdict(list)
    last: dict[int, int] = {}
    for number in larger:
        reached_at: dict[int, int] = {}
        queue = [number]
        for table in queue:
            for player in larger[table]:
                if player not in reached_at:
                    reached_at[player] = table
                    queue += held[player]
        taker: int | None = min(reached_at, key=lambda player: len(held[player]))
        while taker is not None:
            table = reached_at[taker]
            held[taker].append(table)
            last[table], taker = taker, last.get(table)
            if taker is not None:
                held[taker].remove(table)
    return last
