"""Guests, accounts, tokens, tickets and bans."""

from roundhouse_gateway.auth.tickets import TICKET_SECONDS
from roundhouse_gateway.auth.tokens import CURRENT_TOKEN
from roundhouse_gateway.backend import Backend, call
from roundhouse_proto.api.v1 import players_pb2 as api
from roundhouse_proto.api.v1 import tickets_pb2 as tickets
from roundhouse_proto.api.v1.players_pb2 import Player
from roundhouse_proto.lobby.v1 import accounts_pb2 as lobby
from roundhouse_proto.lobby.v1.directory_pb2 import FindPlayerRequest
from roundhouse_proto.lobby.v1.lobby_pb2 import RegisterGuestRequest

PASSWORD_TIMEOUT = 20.0
"""Seconds for a call that may queue to have a password hashed."""


async def create_player(
    backend: Backend, request: api.CreatePlayerRequest, caller: Player
) -> api.CreatePlayerResponse:
    guest = await call(backend.lobby.RegisterGuest, RegisterGuestRequest(name=request.name))
    return api.CreatePlayerResponse(id=guest.player, name=guest.name, token=guest.token)


async def get_me(backend: Backend, request: api.GetMeRequest, caller: Player) -> api.GetMeResponse:
    return api.GetMeResponse(player=caller)


async def sign_up(backend: Backend, request: api.SignUpRequest, caller: Player) -> api.SignUpResponse:
    query = lobby.SignUpRequest(player=caller.id, username=request.username, password=request.password)
    response = await call(backend.accounts.SignUp, query, PASSWORD_TIMEOUT)
    backend.forget_names()
    return api.SignUpResponse(credentials=response.credentials)


async def sign_in(backend: Backend, request: api.SignInRequest, caller: Player) -> api.SignInResponse:
    query = lobby.SignInRequest(username=request.username, password=request.password, token=_sent_token())
    return api.SignInResponse(
        credentials=(await call(backend.accounts.SignIn, query, PASSWORD_TIMEOUT)).credentials
    )


async def find_account(
    backend: Backend, request: api.FindAccountRequest, caller: Player
) -> api.FindAccountResponse:
    found = await call(backend.directory.FindPlayer, FindPlayerRequest(username=request.username))
    return api.FindAccountResponse(player=Player(id=found.player, name=found.name, username=found.name))


async def change_password(
    backend: Backend, request: api.ChangePasswordRequest, caller: Player
) -> api.ChangePasswordResponse:
    query = lobby.ChangePasswordRequest(
        player=caller.id, password=request.password, new_password=request.new_password
    )
    response = await call(backend.accounts.ChangePassword, query, PASSWORD_TIMEOUT)
    return api.ChangePasswordResponse(credentials=response.credentials)


async def recover_account(
    backend: Backend, request: api.RecoverAccountRequest, caller: Player
) -> api.RecoverAccountResponse:
    query = lobby.RecoverAccountRequest(
        username=request.username,
        recovery_code=request.recovery_code,
        new_password=request.new_password,
        token=_sent_token(),
    )
    response = await call(backend.accounts.RecoverAccount, query, PASSWORD_TIMEOUT)
    return api.RecoverAccountResponse(credentials=response.credentials)


async def delete_me(backend: Backend, request: api.DeleteMeRequest, caller: Player) -> api.DeleteMeResponse:
    query = lobby.DeleteAccountRequest(player=caller.id, password=request.password)
    await call(backend.accounts.DeleteAccount, query, PASSWORD_TIMEOUT)
    backend.forget_names()
    return api.DeleteMeResponse()


async def create_token(
    backend: Backend, request: api.CreateTokenRequest, caller: Player
) -> api.CreateTokenResponse:
    query = lobby.CreateTokenRequest(player=caller.id, name=request.name)
    made = await call(backend.accounts.CreateToken, query)
    return api.CreateTokenResponse(id=made.id, token=made.token)


async def list_tokens(
    backend: Backend, request: api.ListTokensRequest, caller: Player
) -> api.ListTokensResponse:
    found = await call(backend.accounts.ListTokens, lobby.ListTokensRequest(player=caller.id))
    return api.ListTokensResponse(tokens=found.tokens)


async def revoke_token(
    backend: Backend, request: api.RevokeTokenRequest, caller: Player
) -> api.RevokeTokenResponse:
    await call(backend.accounts.RevokeToken, lobby.RevokeTokenRequest(player=caller.id, id=request.id))
    return api.RevokeTokenResponse()


async def create_ticket(
    backend: Backend, request: tickets.CreateTicketRequest, caller: Player
) -> tickets.CreateTicketResponse:
    ticket = await backend.tickets.issue(CURRENT_TOKEN.get())
    return tickets.CreateTicketResponse(ticket=ticket, expires_in=TICKET_SECONDS)


async def ban_player(
    backend: Backend, request: api.BanPlayerRequest, caller: Player
) -> api.BanPlayerResponse:
    query = lobby.SetBanRequest(
        operator_secret=request.operator_secret, target=request.player, banned=True, reason=request.reason
    )
    banned = await call(backend.accounts.SetBan, query)
    return api.BanPlayerResponse(player=Player(id=banned.player, name=banned.name))


async def unban_player(
    backend: Backend, request: api.UnbanPlayerRequest, caller: Player
) -> api.UnbanPlayerResponse:
    query = lobby.SetBanRequest(operator_secret=request.operator_secret, target=request.player, banned=False)
    unbanned = await call(backend.accounts.SetBan, query)
    return api.UnbanPlayerResponse(player=Player(id=unbanned.player, name=unbanned.name))


def _sent_token() -> str:
    """The request's token, unchecked, because a revoked token must not prevent signing in."""
    token = CURRENT_TOKEN.get("")
    return token if token.isascii() else ""
