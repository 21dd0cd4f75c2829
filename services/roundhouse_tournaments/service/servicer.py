"""The tournaments API's calls that write. The gateway forwards them with the caller's id."""

import secrets
import time
from collections.abc import Mapping
from copy import copy
from functools import partial
from typing import Any, NoReturn

from roundhouse_eventstore.keys import tournament_stream
from roundhouse_eventstore.streams.receipts import Receipt, new_id
from roundhouse_kernel.draws import SEED_BYTES
from roundhouse_kernel.errors import Conflict
from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.wire import read_refusal
from roundhouse_proto.api.v1 import tournaments_pb2 as api
from roundhouse_proto.api.v1.tournaments_pb2_grpc import TournamentServiceServicer
from roundhouse_proto.lobby.v1.guests_pb2 import NewGuest
from roundhouse_proto.tournaments.v1.events_pb2 import Created, Event, Seats
from roundhouse_proto.tournaments.v1.tournament_pb2 import AuditEntry, Command, Entrant, Regulations
from roundhouse_runtime.rpc import Channels, caller_of
from roundhouse_tournaments.rules import commands, entries, views
from roundhouse_tournaments.rules.command_effects import table_named
from roundhouse_tournaments.rules.regulations import completed, division_name, require_start_ahead
from roundhouse_tournaments.rules.state import Tournament
from roundhouse_tournaments.service.guests import GuestCalls
from roundhouse_tournaments.service.log import TournamentLog
from roundhouse_tournaments.service.players import PlayerDirectory, for_each_row, new_guests
from roundhouse_tournaments.service.process_manager import ProcessManager
from roundhouse_tournaments.service.ratings.log import Ratings
from roundhouse_tournaments.service.seasons import SeasonCalls
from roundhouse_tournaments.service.sheet_previews import SheetPreviews
from roundhouse_tournaments.service.table_sizes import TableSizes

MAX_ROWS = 500


class TournamentsServicer(GuestCalls, SheetPreviews, SeasonCalls, TournamentServiceServicer):
    def __init__(
        self, log: TournamentLog, manager: ProcessManager, channels: Channels, ratings: Ratings
    ) -> None:
        super().__init__(log, PlayerDirectory(channels))
        self._manager = manager
        self._sizes = TableSizes(channels)
        self._ratings = ratings

    def WatchTournamentEvents(self, request: api.WatchTournamentEventsRequest, context: Any) -> NoReturn:
        raise NotImplementedError("The gateway makes this stream itself, from ListTournamentEvents.")

    async def CreateTournament(
        self, request: api.CreateTournamentRequest, context: Any
    ) -> api.CreateTournamentResponse:
        organiser = caller_of(context)
        receipt = Receipt.of(organiser, request.idempotency_key, request)
        tournament = new_id(receipt)
        if not await self._log.store.version_of_receipt(tournament_stream(tournament), receipt):
            tournament = await self._log.create(
                await self._validated(request.regulations, organiser), receipt
            )
        return api.CreateTournamentResponse(tournament=await self._summary(tournament, organiser))

    async def EnterTournament(
        self, request: api.EnterTournamentRequest, context: Any
    ) -> api.EnterTournamentResponse:
        player = caller_of(context)
        await self._log.change(request.id, partial(entries.enter, player=player))
        return api.EnterTournamentResponse(entrant=await self._entrant(request.id, player))

    async def CheckIn(self, request: api.CheckInRequest, context: Any) -> api.CheckInResponse:
        player = caller_of(context)
        await self._log.change(
            request.id, partial(entries.check_in, player=player, entrant_id=request.entrant)
        )
        return api.CheckInResponse(entrant=await self._entrant(request.id, player, request.entrant))

    async def Withdraw(self, request: api.WithdrawRequest, context: Any) -> api.WithdrawResponse:
        player = caller_of(context)
        await self._log.change(request.id, partial(entries.withdraw, player=player))
        return api.WithdrawResponse(entrant=await self._entrant(request.id, player))

    async def AddEntrants(self, request: api.AddEntrantsRequest, context: Any) -> api.AddEntrantsResponse:
        await self._require_organiser(request.id, caller_of(context))
        receipt = Receipt.of(caller_of(context), request.idempotency_key, request)
        version = await self._log.store.version_of_receipt(tournament_stream(request.id), receipt)
        secret = await self._log.read(request.id, lambda state: state.created.secret)
        if version is None:
            candidates, tokens = await self._candidates(request, new_guests(request, receipt, secret))
            version = await self._log.change(request.id, partial(entries.add, candidates=candidates), receipt)
        else:
            # A retry reads the players from the event, as the entrants may have been substituted since.
            [stored] = await self._log.store.read(tournament_stream(request.id), version - 1, 1)
            admitted = [entrant.player for entrant in Event.FromString(stored.body).entered.entrants]
            guests = new_guests(request, receipt, secret, admitted)
            tokens = await self._directory.create_guests(request.id, guests)
        assert version is not None
        entrants = await self._named(
            request.id, await self._log.read(request.id, lambda t: t.admitted[version])
        )
        return api.AddEntrantsResponse(
            entrants=[
                api.Admission(entrant=each, token=tokens.get(each.player, "")) for each in entrants.values()
            ]
        )

    async def GiveCommand(self, request: api.GiveCommandRequest, context: Any) -> api.GiveCommandResponse:
        player, command = caller_of(context), request.command
        await self._require_organiser(request.id, player)
        receipt = Receipt.of(player, request.idempotency_key, request)
        if holder := command.substitute.WhichOneof("holder"):
            newcomer = api.Newcomer(**{holder: getattr(command.substitute, holder)})
            # The stream stores no names, so a username is replaced by its id.
            if found := (await self._directory.find(newcomer)).player:
                command.substitute.player = found
        seats = await self._seats_for(request.id, command)
        ratings = await self._ratings_in(request.id) if command.HasField("divide_by_rating") else {}
        give = partial(commands.give, player=player, command=command, seats=seats, ratings=ratings)
        version = await self._log.change(request.id, give, receipt)
        assert version is not None
        if game := table_named(command):
            await self._manager.flush_outbox(request.id, game)

        def outcome(tournament: Tournament) -> AuditEntry:
            record = tournament.commands[version]
            # A correction counts in the tournament even if its game refused it.
            if game and record.refused and not command.HasField("correct_result"):
                raise read_refusal(record.refused.refusal, Conflict if record.refused.conflict else Refusal)
            return views.audit_entry(tournament, record, player)

        entry = await self._log.read(request.id, outcome)
        await self._name_in_trail(request.id, [entry])
        return api.GiveCommandResponse(entry=entry)

    async def _seats_for(self, tournament: str, command: Command) -> Seats | None:
        """Checks the titles that a command names, and fills in the defaults of new regulations."""
        if command.HasField("amend"):
            command.amend.regulations.CopyFrom(completed(command.amend.regulations))
            announced = await self._log.read(tournament, lambda state: state.starts_at)
            require_start_ahead(command.amend.regulations, time.time(), announced)
            return await self._sizes.of_regulations(command.amend.regulations)
        if command.HasField("set_title"):
            regulations = await self._log.read(tournament, lambda state: copy(state.regulations))
            return await self._sizes.of_titles(regulations, [command.set_title.choice])
        return None

    async def _ratings_in(self, tournament: str) -> dict[str, float]:
        title, players = await self._log.read(
            tournament,
            lambda state: (state.regulations.title, {e.id: e.player for e in state.entrants.values()}),
        )
        table = await self._ratings.table(title)
        return {entrant: table.rating(player).ordinal for entrant, player in players.items()}

    async def _validated(self, given: Regulations, organiser: str) -> Created:
        regulations = completed(given)
        require_start_ahead(regulations, time.time())
        sizes = await self._sizes.of_regulations(regulations)
        return Created(
            organiser=organiser,
            regulations=regulations,
            fewest_seats=sizes.fewest,
            most_seats=sizes.most,
            secret=secrets.token_bytes(SEED_BYTES),
        )

    async def _candidates(
        self, request: api.AddEntrantsRequest, guests: list[NewGuest]
    ) -> tuple[list[entries.Candidate], Mapping[str, str]]:
        """Return the candidates and the new guests' tokens. Guests are created last, after all checks."""
        rows = list(request.entrants)
        if not 1 <= len(rows) <= MAX_ROWS:
            raise Refusal("entrant_rows", "Enter 1 to {most} at a time.", most=MAX_ROWS)
        found = await for_each_row(rows, self._candidate)
        await self._log.read(request.id, partial(entries.add, candidates=found))
        for guest in guests:
            found[guest.row - 1] = found[guest.row - 1]._replace(player=guest.player)
        return found, await self._directory.create_guests(request.id, guests)

    async def _candidate(self, row: api.Newcomer) -> entries.Candidate:
        return (await self._directory.find(row))._replace(division=division_name(row.division))

    async def _require_organiser(self, tournament: str, player: str) -> None:
        await self._log.read(tournament, partial(entries.require_organiser, player=player))

    async def _entrant(self, tournament: str, player: str, entrant: str = "") -> Entrant:
        entrant = entrant or await self._log.read(tournament, lambda t: entries.entrant_of(t, player).id)
        return (await self._named(tournament, [entrant]))[entrant]
