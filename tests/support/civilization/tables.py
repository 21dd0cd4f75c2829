"""A game of Civilization from a scenario, for tests. civilization/v1/scenario.proto lists the fields.

    game = table({"row": ["culture"], "trade": {"culture": 1}}, spaces=[{"at": ["1,0"], "terrain": "hills"}])
    game.card("culture").space("1,0").done()
    assert game.tokens(0) == {"1,0"}

A decision with one option resolves itself. A wrong answer fails with the prompt and the moves on offer.
"""

import roundhouse
from roundhouse_civilization.rules.state import Figure
from roundhouse_proto.civilization.v1 import moves_pb2 as moves

MEADOW = {"at": ["0,0"], "radius": 6}
CAPITALS = ("0,0", "-6,6", "6,-6", "-6,0", "6,0")


def table(*players, meadow=True, seed=0, explore_from=None, round_limit=0, **scenario):
    """Two seats, unless more are given; seat 0 is to move, and a seat has no leader unless it names one.

    `spaces` are drawn over a meadow of radius 6, which has `CAPITALS` for the seats that name none.
    Only the fort cards are on the table, unless `victory_cards` says otherwise.
    """
    players = [*players, *[{}] * (2 - len(players))]
    if meadow and not scenario.get("ready_made"):
        scenario["spaces"] = [MEADOW, *scenario.get("spaces", [])]
        players = [{"capital": capital} | player for capital, player in zip(CAPITALS, players, strict=False)]
    scenario = {"players": players, "victory_cards": ["fortified", "expeditionary"]} | scenario
    options = {"scenario": scenario, "explore_from": explore_from, "round_limit": round_limit}
    return Table(roundhouse.new_game("civilization", len(players), seed, **options))


def at(space):
    """A space of the state, from "q,r"."""
    return tuple(map(int, space.split(",")))


def space_text(space):
    """ "q,r", from a space of the state or of a message."""
    return "{},{}".format(*(space if isinstance(space, tuple) else (space.q, space.r)))


class Table:
    def __init__(self, game):
        self.game = game

    # Answers to the pending decision. Each returns the table.

    def card(self, card, of=None):
        """Pick a card by id, type or position, from the deciding seat's row unless `of` names another."""
        return self.play(moves.PickCard(position=self.position(card, self.seat if of is None else of)))

    def space(self, *spaces):
        """Pick each of these spaces, in one decision after another."""
        for q, r in map(at, spaces):
            self.play(moves.PickSpace(space={"q": q, "r": r}))
        return self

    def figure(self, kind, number=0, of=None):
        figure = Figure(self.seat if of is None else of, kind, number)
        return self.play(moves.PickFigure(figure=figure.message()))

    def component(self, id):
        return self.play(moves.PickComponent(id=id))

    def option(self, id):
        return self.play(moves.PickOption(id=id))

    def rival(self, seat):
        return self.play(moves.PickPlayer(seat=seat))

    def diplomacy(self, card, giver=None):
        return self.play(moves.PickDiplomacy(diplomacy={"card": card, "giver": giver}))

    def spend(self, token="trade", use=None):
        """Spend this token with the first listed move that does so, or the first for this use."""
        ways = [way for way in self.offered(moves.Spend) if way.token == token and use in (None, way.use)]
        return self.play(ways[0] if ways else moves.Spend(token=token, use=use))

    def tile(self):
        """Lay the tile with the first listed placement."""
        return self.play((self.offered(moves.PlaceTile) or [moves.PlaceTile()])[0])

    def done(self):
        return self.play(moves.Done())

    def finish(self):
        """Decline all that can be declined, up to the next decision that cannot."""
        while self.offered(moves.Done):
            self.done()
        return self

    def play(self, move):
        assert move in self.offered(), f"{type(move).__name__}({move}) is not on offer. {self}"
        self.game.play(move)
        return self

    # The pending decision.

    @property
    def seat(self):
        return self.game.next_seat

    @property
    def step(self):
        return self.state.task_stack[-1].step

    def offered(self, kind=object):
        return [move.message for move in self.game.moves() if isinstance(move.message, kind)]

    def spaces(self):
        return {space_text(move.space) for move in self.offered(moves.PickSpace)}

    def ids(self):
        """The components and options on offer."""
        return {move.id for move in self.offered(moves.PickComponent | moves.PickOption)}

    # The position.

    @property
    def state(self):
        return self.game._table.state

    def view(self, seat=None):
        return self.game.view(seat).state

    def player(self, seat=0):
        """The player in the view: `.tech`, `.resources`, `.wonders`, `.claims`, `.diplomacy` and so on."""
        return self.view().players[seat]

    def row(self, seat=0):
        return [held.card.id for held in self.state.players[seat].row]

    def position(self, card, seat=0):
        row = enumerate(self.state.players[seat].row)
        found = [position for position, held in row if card in (position, held.card.id, held.card.type)]
        assert found, f"{card} is not in {self.row(seat)}"
        return found[-1]

    def trade(self, card, seat=0):
        return self.state.players[seat].row[self.position(card, seat)].trade

    def tokens(self, seat=0):
        """The spaces of the seat's control tokens and districts."""
        return {space_text(token.space) for token in self.player(seat).tokens}

    def reinforced(self, seat=0):
        return {space_text(token.space) for token in self.player(seat).tokens if token.reinforced}

    def cities(self, seat=0):
        """The spaces of the seat's cities, including its capital."""
        return {space_text(city.space) for city in self.player(seat).cities}

    def figures(self, kind, seat=0):
        """The space of each figure of this kind, or None for one on its card."""
        figures = sorted(self.state.figures.items())
        return [space and space_text(space) for figure, space in figures if figure[:2] == (seat, kind)]

    def barbarians(self):
        return {letter: space_text(space) for letter, space in self.state.barbarians.items()}

    def events(self, kind=object):
        """The events since the scenario was set up, including secret ones."""
        batches = self.game._table.batches[1:]
        return [event for batch in batches for event in batch.events if isinstance(event, kind)]

    def __str__(self):
        if self.game.finished:
            return "The game is over."
        labels = [move.label for move in self.game.moves()]
        return f"Seat {self.seat}, {self.step}: {self.view().decision.prompt} {labels}"
