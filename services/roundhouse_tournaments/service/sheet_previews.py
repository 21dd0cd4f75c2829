"""The call that previews a sheet of entrants."""

from collections.abc import Collection
from functools import partial
from typing import Any

from roundhouse_kernel.errors import InternalError, Unavailable
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.api.v1 import tournaments_pb2 as api
from roundhouse_runtime.rpc import caller_of
from roundhouse_tournaments.rules import entries
from roundhouse_tournaments.rules.state import Tournament
from roundhouse_tournaments.service.queries import TournamentQueries
from roundhouse_tournaments.sheets import Roster, open_sheet, preview

MAX_BOT_NAMES = 16
"""More than there are bots, so a column with more names than this holds something else."""


class SheetPreviews(TournamentQueries):
    async def PreviewSheet(self, request: api.PreviewSheetRequest, context: Any) -> api.PreviewSheetResponse:
        organiser = caller_of(context)

        def query(tournament: Tournament) -> tuple[list[str], list[str]]:
            entries.require_organiser(tournament, organiser)
            return list(tournament.entrants), list(tournament.regulations.divisions)

        entrants, divisions = await self._log.read(request.id, query)
        sheet = await self._log.pool.compute(organiser, partial(open_sheet, request))
        roster = Roster(
            entrants=list((await self._named(request.id, entrants)).values()),
            divisions=divisions,
            usernames=await self._directory.playable_by_username(list(sheet.usernames)),
            players=await self._directory.playable(list(sheet.players)),
            bots=await self._bots(sheet.bots),
        )
        response = await self._log.pool.compute(organiser, partial(preview, sheet, roster))
        if response.entrants:
            # The entry is tried but not stored, so that a closed or full tournament refuses before any batch.
            newcomers = [entries.Candidate()] * len(response.entrants)
            await self._log.read(request.id, partial(entries.add, candidates=newcomers))
        return response

    async def _bots(self, names: Collection[str]) -> list[str]:
        bots = []
        for name in sorted(names)[:MAX_BOT_NAMES]:
            try:
                await self._directory.find(api.Newcomer(bot=name))
            except (InternalError, Unavailable):
                raise
            except Refusal:
                continue
            bots.append(name)
        return bots
