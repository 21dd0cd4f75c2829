"""The calls by which an organiser looks after the guests that they made: new links and corrected names."""

import hmac
import secrets
from base64 import urlsafe_b64encode
from collections.abc import Sequence
from typing import Any

from roundhouse_eventstore.streams.receipts import Receipt
from roundhouse_proto.api.v1 import tournaments_pb2 as api
from roundhouse_proto.lobby.v1 import guests_pb2 as lobby
from roundhouse_proto.tournaments.v1.events_pb2 import Created
from roundhouse_runtime.rpc import call, caller_of
from roundhouse_tournaments.rules import entries
from roundhouse_tournaments.rules.regulations import require_between
from roundhouse_tournaments.rules.state import Tournament
from roundhouse_tournaments.service.players import CREATE_GUESTS_SECONDS
from roundhouse_tournaments.service.queries import TournamentQueries

ENTRANTS_PER_CALL = 500


class GuestCalls(TournamentQueries):
    async def ReplaceGuestToken(
        self, request: api.ReplaceGuestTokenRequest, context: Any
    ) -> api.ReplaceGuestTokenResponse:
        created = await self._as_organiser(request.id, context)
        [entrant] = (await self._named(request.id, [request.entrant])).values()
        replacement = lobby.ReplaceTokenRequest(
            tournament=request.id,
            earlier_seasons=created.earlier_seasons,
            player=entrant.player,
            secret=_secrets(request, created, [entrant.player])[entrant.player],
        )
        token = (await call(self._directory.guests.ReplaceToken, replacement)).token
        return api.ReplaceGuestTokenResponse(admission=api.Admission(entrant=entrant, token=token))

    async def ReplaceGuestTokens(
        self, request: api.ReplaceGuestTokensRequest, context: Any
    ) -> api.ReplaceGuestTokensResponse:
        created = await self._as_organiser(request.id, context)
        require_between("after", request.after, 0, 2**31 - 1)
        everyone = await self._log.read(request.id, lambda state: list(state.entrants))
        end = request.after + ENTRANTS_PER_CALL
        entrants = (await self._named(request.id, everyone[request.after : end])).values()
        replacement = lobby.ReplaceTokensRequest(
            tournament=request.id,
            earlier_seasons=created.earlier_seasons,
            secrets=_secrets(request, created, [each.player for each in entrants if each.player]),
        )
        tokens = (await call(self._directory.guests.ReplaceTokens, replacement, CREATE_GUESTS_SECONDS)).tokens
        return api.ReplaceGuestTokensResponse(
            guests=[
                api.Admission(entrant=each, token=tokens[each.player])
                for each in entrants
                if each.player in tokens
            ],
            next=end if end < len(everyone) else 0,
        )

    async def RenameGuest(self, request: api.RenameGuestRequest, context: Any) -> api.RenameGuestResponse:
        created = await self._as_organiser(request.id, context)
        renaming = lobby.RenameGuestRequest(
            tournament=request.id,
            earlier_seasons=created.earlier_seasons,
            player=await self._log.read(request.id, lambda state: state.entrant(request.entrant).player),
            name=request.name,
        )
        await call(self._directory.guests.RenameGuest, renaming)
        [entrant] = (await self._named(request.id, [request.entrant])).values()
        return api.RenameGuestResponse(entrant=entrant)

    async def _as_organiser(self, tournament: str, context: Any) -> Created:
        caller = caller_of(context)

        def query(state: Tournament) -> Created:
            entries.require_organiser(state, caller)
            return state.created

        return await self._log.read(tournament, query)


def _secrets(
    request: api.ReplaceGuestTokenRequest | api.ReplaceGuestTokensRequest,
    created: Created,
    players: Sequence[str],
) -> dict[str, str]:
    """Derive tokens' secrets from the tournament's secret and the key, so that a retry gets the same."""
    receipt = Receipt.of(created.organiser, request.idempotency_key, request)
    source = f"{receipt.fingerprint} {request.idempotency_key}" if receipt else secrets.token_hex(32)
    digests = (
        hmac.digest(created.secret, f"new token {each} {source}".encode(), "sha256") for each in players
    )
    return {
        player: urlsafe_b64encode(digest).decode().rstrip("=")
        for player, digest in zip(players, digests, strict=True)
    }
