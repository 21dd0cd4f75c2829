"""Takes random steps in a tournament: whatever its organiser, its players and its tables can do."""

import random
from contextlib import suppress

from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.time_spans import Span
from roundhouse_proto.lobby.v1.director_pb2 import SeatResult
from roundhouse_proto.result.v1.result_pb2 import GAME_ENDING_PLAYED_OUT, Result
from roundhouse_proto.tournaments.v1 import tournament_pb2 as pb
from roundhouse_proto.tournaments.v1.events_pb2 import Created, ErrandRun, Event, RollCalled, Seats
from roundhouse_tournaments.rules import accounts, commands, deadlines, entries, outages, progress, reports
from roundhouse_tournaments.rules.fold import evolve
from roundhouse_tournaments.rules.regulations import completed, rfc3339
from roundhouse_tournaments.rules.state import Tournament

DIVISIONS = ["A", "A", "B", "b", ""]
SWITCHES = ["rated", "check_in", "review_pairings", "late_entry", "same_set_up", "call_reserves"]
TIMES = ["round_seconds", "no_show_seconds", "dispute_seconds"]
RARE = {"end_and_score": 0.3, "pause": 0.4, "remove": 0.5}
"""The weights of the commands that would otherwise cut most walks short."""
IN_DRAFT = {"swap": 15, "reseat": 10, "set_title": 3, "remove": 3, "delete": 3}


class Walk:
    def __init__(self, format, seed):
        self.chance, self.format = random.Random(f"{format} {seed}"), format
        self.tournament, self.stored, self.now, self.newcomers = Tournament("t"), [], 1000, 0
        regulations = self._regulations()
        seats = self._seats(regulations)
        created = Created(
            organiser="organiser", regulations=regulations, fewest_seats=seats.fewest, most_seats=seats.most
        )
        self.store([Event(created=created)])
        self.store(self._add(self.chance.choice([3, 6, 9, 14])))
        for entrant in list(self.tournament.entrants.values())[1:]:
            self.store(entries.check_in(self.tournament, entrant.player or self.organiser, entrant.id))

    @property
    def organiser(self):
        return self.tournament.created.organiser

    def store(self, events):
        """The fold must never raise, not even a refusal."""
        for event in events:
            event.time = self.now
            self.stored.append(event.SerializeToString())
            evolve(self.tournament, Event.FromString(self.stored[-1]))
        return events

    def step(self):
        """The service may lag behind, so only most steps are followed by the tournament's own."""
        self.now += self.chance.randrange(30)
        acts = [self._command, self._entry, self._account, self._result, self._report, self._go_on]
        [act] = self.chance.choices(acts, [14, 3, 1, 5, 3, 1.5])
        try:
            events = act()
        except Refusal:
            events = []
        changed = self.store(events)
        if self.chance.random() < 0.7:
            changed += self.store(progress.react(self.tournament, self.now))
        return bool(changed)

    def play_on(self):
        """One step towards the end, by an organiser who gives no command that could be done without."""
        tournament = self.tournament
        self.now += 1000
        runs = [ErrandRun(game=game, key=queue[0].key) for game, queue in tournament.outbox.items()]
        events = reports.record_sent(tournament, runs) or progress.react(tournament, self.now)
        return self.store(events or (self._result() if tournament.open_tables else self._go_on()))

    def _go_on(self):
        tournament = self.tournament
        if tournament.paused_at is not None:
            return self._give(resume={})
        if len(tournament.present()) < tournament.size.fewest:
            return self._give(end_and_score={})
        if tournament.started:
            return self._give(start_round={})
        try:
            return self._give(start={})
        except Refusal as refusal:
            assert refusal.code in ("division_too_small", "no_division")
            return self._give(divide_by_rating={"divisions": 1})

    def _give(self, seats=None, **kind):
        return commands.give(self.tournament, self.organiser, pb.Command(reason="Why", **kind), seats)

    def _regulations(self):
        chance = self.chance
        while True:
            given = pb.Regulations(
                name="Open",
                title="1882",
                format=self.format,
                rounds=chance.choice([1, 1, 2, 2, 3]),
                table_size=chance.randint(2, 4),
                scoring=chance.choice(pb.Scoring.values()),
                titles=[{"title": "1830"}, {"title": "1889"}][: chance.randrange(3)],
                best_results=chance.randrange(3),
                semifinals=chance.choice([0, 2, 2, 3]) if self.format == "FORMAT_HEATS" else 0,
                starts_at=chance.choice(["", rfc3339(self.now + 200)]),
                **{name: chance.random() < 0.5 for name in SWITCHES},
                **{name: chance.choice([0, 100]) for name in TIMES},
            )
            if self.format == "FORMAT_GROUPS":
                given.group_size, given.promote, given.relegate = chance.randint(2, 7), 1, chance.randrange(3)
            with suppress(Refusal):
                return completed(given)

    def _seats(self, regulations):
        return Seats(fewest=self.chance.randint(2, min(3, regulations.table_size)), most=5)

    def _newcomer(self):
        self.newcomers += 1
        return f"p{self.newcomers}"

    def _player(self):
        return self.chance.choice(self.tournament.players)

    def _entrant(self):
        tables = self.tournament.open_tables.values()
        seated = [id for table in tables for id in table.entrants] if self.chance.random() < 0.5 else []
        return self.chance.choice(seated or [f"e{n + 1}" for n in range(self.tournament.entries_made)])

    def _add(self, count):
        candidates = [
            entries.Candidate(*holder, self.chance.random() < 0.5, self.chance.choice(DIVISIONS))
            for _ in range(count)
            for holder in self.chance.choices([(self._newcomer(), None), (None, "standard")], [3, 1])
        ]
        return entries.add(self.tournament, candidates)

    def _entry(self):
        tournament, player = self.tournament, self._player()
        return self.chance.choice(
            [
                lambda: self._add(1),
                lambda: entries.enter(tournament, self.chance.choice([player, self._newcomer()])),
                lambda: entries.check_in(tournament, player, ""),
                lambda: entries.check_in(tournament, self.organiser, self._entrant()),
                lambda: entries.withdraw(tournament, player),
            ]
        )()

    def _account(self):
        player, account = self._player(), self.chance.choice([self._player(), self._newcomer()])
        change = self.chance.choice(
            [([player], {}), ([], {}), ([], {player: account} if player != account else {})]
        )
        return accounts.record_changes(self.tournament, accounts.AccountStatuses([player], *change))

    def _result(self):
        """The game may have ended before any change of seats reached it."""
        tournament, chance = self.tournament, self.chance
        if not tournament.open_tables:
            return []
        table = chance.choice(list(tournament.open_tables.values()))
        seats, result = [], Result(ending=GAME_ENDING_PLAYED_OUT, rated=tournament.regulations.rated)
        for seat, place in enumerate(chance.sample(range(len(table.entrants)), len(table.entrants))):
            holder = tournament.entrants[chance.choice(table.holders_of(seat))]
            seats.append(SeatResult(seat=seat, player=holder.player, bot=holder.bot))
            forfeited = place == len(table.entrants) - 1 and chance.random() < 0.3
            result.seats.add(
                seat=seat, place=place + 1, score=3 - place, forfeited=forfeited, rated=result.rated
            )
        return reports.record_result(tournament, table.game, seats, result)

    def _report(self):
        tournament, chance, now = self.tournament, self.chance, self.now
        if tournament.no_show_checks and chance.random() < 0.3:
            game, due = chance.choice(list(tournament.no_show_checks.items()))
            return reports.record_no_show_check(tournament, RollCalled(game=game, absent_seats=[0]), due)
        if due := deadlines.due_tables(tournament, now):
            return deadlines.check_tables(
                tournament, {due[0]: deadlines.TimeUsed(chance.randrange(200))}, now
            )
        runs = [ErrandRun(game=game, key=queue[0].key) for game, queue in tournament.outbox.items()]
        for run in runs:
            if chance.random() < 0.1:
                run.refusal.code = chance.choice(["player_has_moved", "unknown_player"])
        return reports.record_sent(tournament, runs) or outages.postpone(
            tournament, [Span(now - 5, now)], now
        )

    def _command(self):
        chance, entrant, other = self.chance, self._entrant(), self._entrant()
        game = chance.choice([*self.tournament.tables, ""])
        size = len(self.tournament.tables[game].entrants) if game else 0
        places = enumerate(chance.sample(range(size), size))
        where = [{"round": chance.choice([0, 0, 1, 2]), "table": chance.choice([0, 0, 1, 2])}, {}]
        one, two = ({"entrant": id, **chance.choice(where)} for id in (entrant, other))
        holder = chance.choice([{"bot": "random"}, {"player": self._newcomer()}, {"player": self._player()}])
        arguments = {
            **{kind: {} for kind in ["start", "redraw", "start_round", "end_disputes"]},
            **{kind: {"game": chance.choice([game, ""])} for kind in ["pause", "resume"]},
            **{kind: {"game": game} for kind in ["move_for", "rewind", "end_and_score"]},
            **{kind: {"entrant": entrant} for kind in ["remove", "delete"]},
            "add_time": {"game": chance.choice([game, ""]), "seconds": 20},
            "substitute": {"entrant": entrant, **holder},
            "correct_result": {
                "game": game,
                "result": [{"seat": seat, "place": place + 1, "score": -place} for seat, place in places],
                "forfeited": chance.choice([[], [], range(size)]),
            },
            "amend": {},
            "set_division": {"entrant": entrant, "division": chance.choice(DIVISIONS)},
            "divide_by_rating": {"divisions": chance.randrange(4)},
            "penalise": {"entrant": entrant, "points": chance.choice([2.5, -2.5])},
            "swap": {"one": one, "other": two},
            "reseat": {"seat": one, "to_table": chance.randint(1, 3)},
            "set_title": {**chance.choice(where), "choice": {"title": "1889"}},
            "call_reserve": {"entrant": entrant, "reserve": chance.choice(["", other])},
        }
        kinds = [field.name for field in pb.Command.DESCRIPTOR.oneofs_by_name["kind"].fields]
        weights = RARE | (IN_DRAFT if self.tournament.draft else {})
        if any(table.round.knockout for table in self.tournament.open_tables.values()):
            weights |= {"call_reserve": 30, "substitute": 10, "remove": 5}
        [kind] = chance.choices(kinds, [weights.get(kind, 1) for kind in kinds])
        if kind == "amend":
            regulations = self._regulations()
            return self._give(self._seats(regulations), amend={"regulations": regulations})
        seats = self._seats(self.tournament.regulations) if kind == "set_title" else None
        return self._give(seats, **{kind: arguments[kind]})
