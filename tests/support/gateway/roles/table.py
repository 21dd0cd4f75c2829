"""What each role gets from each public call. After a comma, a name tells one case of a call from another."""

import json
from collections.abc import Callable
from typing import NamedTuple

from tests.support.gateway.roles import request_builders
from tests.support.gateway.roles.fixtures import POSITION, REGULATIONS
from tests.support.gateway.roles.request_builders import at, given, nothing, now_at
from tests.support.gateway.visitor import PASS

OK = "ok"

# anonymous, revoked, spectator, other seat, owner, organiser
NO_TOKEN_READ = (OK, OK, OK, OK, OK, OK)
ANYONE = (OK, 401, OK, OK, OK, OK)
ANY_PLAYER = (401, 401, OK, OK, OK, OK)
SEATED = (401, 401, 403, OK, OK, 403)
OWNER = (401, 401, 403, 403, OK, 403)
HIDDEN_FROM_OTHERS = (401, 401, 404, 404, OK, 404)
ORGANISER = (401, 401, 403, 403, 403, OK)
NOBODY = (403, 403, 403, 403, 403, 403)


class Row(NamedTuple):
    outcomes: tuple
    request: Callable = nothing
    once: bool = False
    """A success consumes the fixtures, so the next role gets new ones."""


ROWS = {
    "CreatePlayer": Row(NO_TOKEN_READ, given(name="Anna")),
    "GetMe": Row(ANY_PLAYER),
    "DeleteMe": Row(ANY_PLAYER, once=True),
    "ListMutes": Row(ANY_PLAYER),
    "MutePlayer": Row(ANY_PLAYER, request_builders.somebody),
    "UnmutePlayer": Row(ANY_PLAYER, request_builders.somebody),
    "SignUp": Row(ANYONE, request_builders.new_login, once=True),
    "SignIn": Row(NO_TOKEN_READ, request_builders.login),
    "FindAccount": Row(ANY_PLAYER, request_builders.username),
    "ChangePassword": Row(ANY_PLAYER, request_builders.password_change, once=True),
    "RecoverAccount": Row(NO_TOKEN_READ, request_builders.recovery),
    "CreateToken": Row(ANY_PLAYER, given(name="bot")),
    "ListTokens": Row(ANY_PLAYER),
    "RevokeToken": Row(HIDDEN_FROM_OTHERS, request_builders.owners_token),
    "CreateTicket": Row(ANY_PLAYER),
    "BanPlayer": Row(NO_TOKEN_READ, request_builders.as_operator(reason="Abuse")),
    "BanPlayer, without the secret": Row(NOBODY, request_builders.as_impostor(reason="Abuse")),
    "UnbanPlayer": Row(NO_TOKEN_READ, request_builders.as_operator()),
    "UnbanPlayer, without the secret": Row(NOBODY, request_builders.as_impostor()),
    # Before a game
    "ListTitles": Row(NO_TOKEN_READ, given(language="pt")),
    "GetComponents": Row(NO_TOKEN_READ, given(title="1882")),
    "ListGames": Row(ANYONE),
    "ListGames, one's own": Row(ANY_PLAYER, given(list="mine")),
    "CreateGame": Row(ANY_PLAYER, request_builders.new_game),
    "ImportGame": Row(ANY_PLAYER, request_builders.export),
    "AcceptGame": Row(SEATED, at("waiting_game"), once=True),
    "JoinGame": Row(ANY_PLAYER, at("waiting_game", seat=2), once=True),
    "LeaveGame": Row(SEATED, at("waiting_game"), once=True),
    "CancelGame": Row(ORGANISER, at("waiting_game"), once=True),
    # At a table
    "GetGame": Row(ANYONE, at("table")),
    "GetGame, as it was": Row(ANYONE, at("table_after_a_move_each", version=2)),
    "ListEvents": Row(ANYONE, at("table")),
    "WatchEvents": Row(ANYONE, at("table")),
    "ListScores": Row(ANYONE, at("table")),
    "ListMoves": Row(ANY_PLAYER, at("table")),
    "PlayMove": Row(OWNER, now_at("table", move={"seat": 0, **PASS}), once=True),
    "Undo": Row(SEATED, now_at("table_after_a_move_each"), once=True),
    "AnswerUndo": Row(SEATED, lambda fixtures, me: {**fixtures.undo_request, "agree": False}, once=True),
    "SetProgramme": Row(OWNER, now_at("stock_round", seat=0, orders={"keep_passing": {}})),
    "GetProgramme": Row(OWNER, at("stock_round", seat=0)),
    "ClearProgramme": Row(OWNER, at("stock_round", seat=0)),
    "Resign": Row(OWNER, at("table", seat=0), once=True),
    "PostChat": Row(SEATED, at("table", text="Hello")),
    "ListChat": Row(ANYONE, at("table")),
    "WatchChat": Row(ANYONE, at("table")),
    "WhatIfInGame": Row(ANYONE, at("track_step")),
    "TraceRoutesInGame": Row(ANYONE, at("track_step", complete=True)),
    "GetPosition": Row(ANYONE, at("track_step")),
    "ListRuns": Row(ANYONE, at("track_step")),
    # After a game
    "ExportGame": Row(ANYONE, at("finished_table")),
    "ExportGame, in play": Row((409, 401, 409, 409, 409, 409), at("table")),
    "GetOptions": Row(ANYONE, at("finished_table")),
    "GetOptions, in play": Row((409, 401, 409, 409, 409, 409), at("table")),
    "ForkGame": Row(ANY_PLAYER, at("finished_table", version=2)),
    "ForkGame, in play": Row((401, 401, 409, 409, 409, 409), at("table", version=2)),
    "GetLeaderboard": Row(ANYONE, given(title="1882")),
    "GetRatingHistory": Row(ANYONE, lambda fixtures, me: {"title": "1882", "player": fixtures.owner.id}),
    # Routes
    "FindRoutes": Row(ANYONE, given(position=POSITION)),
    "TraceRoutes": Row(ANYONE, given(position=POSITION, complete=True)),
    "FindGraphRoutes": Row(ANYONE, given(graph=request_builders.GRAPH)),
    "FindHexRoutes": Row(ANYONE, given(hex_map=request_builders.HEX_MAP)),
    "WhatIf": Row(ANYONE, given(position=POSITION)),
    "CreateRouteJob": Row(ANY_PLAYER, given(file=json.dumps(POSITION).encode())),
    "GetRouteJob": Row(HIDDEN_FROM_OTHERS, at("job")),
    "ListRouteResults": Row(HIDDEN_FROM_OTHERS, at("job")),
    "CancelRouteJob": Row(HIDDEN_FROM_OTHERS, at("job")),
    # Tournaments
    "CreateTournament": Row(ANY_PLAYER, given(regulations=REGULATIONS)),
    "CreateNextSeason": Row(ORGANISER, at("finished_tournament")),
    "ListTournaments": Row(ANYONE),
    "EnterTournament": Row(ANY_PLAYER, at("tournament"), once=True),
    "CheckIn": Row(SEATED, at("tournament")),
    "CheckIn, for the owner": Row((401, 401, 403, 403, OK, OK), at("tournament", entrant="e1")),
    "Withdraw": Row(SEATED, at("tournament"), once=True),
    "AddEntrants": Row(ORGANISER, at("tournament", entrants=[{"bot": "random"}])),
    "ReplaceGuestToken": Row(ORGANISER, request_builders.event_guest),
    "ReplaceGuestTokens": Row(ORGANISER, at("tournament")),
    "RenameGuest": Row(ORGANISER, lambda *given: request_builders.event_guest(*given) | {"name": "Clio"}),
    "PreviewSheet": Row(ORGANISER, at("tournament", text="Cleo")),
    "GiveCommand": Row(ORGANISER, at("started_tournament", command={"pause": {}}), once=True),
    "ListCommands": Row((401, 401, 403, OK, OK, OK), at("started_tournament")),
    "GetTournament": Row(ANYONE, at("started_tournament")),
    "ListEntrants": Row(ANYONE, at("started_tournament")),
    "ListTables": Row(ANYONE, at("started_tournament", round=1)),
    "ListGroups": Row(ANYONE, at("started_tournament")),
    "GetStandings": Row(ANYONE, at("started_tournament")),
    "ExportStandings": Row(ANYONE, at("started_tournament")),
    "ListTournamentEvents": Row(ANYONE, at("started_tournament")),
    "WatchTournamentEvents": Row(ANYONE, at("started_tournament")),
    # Notices
    "ListNotices": Row(ANY_PLAYER),
    "WatchNotices": Row(ANY_PLAYER, request_builders.feed_with_a_notice),
    "CreateWebhook": Row(ANY_PLAYER, request_builders.new_webhook, once=True),
    "ListWebhooks": Row(ANY_PLAYER),
    "GetWebhook": Row(HIDDEN_FROM_OTHERS, at("webhook"), once=True),
    "TestWebhook": Row(HIDDEN_FROM_OTHERS, at("webhook"), once=True),
    "DeleteWebhook": Row(HIDDEN_FROM_OTHERS, at("webhook"), once=True),
    "SetEmail": Row(ANY_PLAYER, request_builders.new_address, once=True),
    "ConfirmEmail": Row(ANY_PLAYER, request_builders.mailed_code, once=True),
    "GetEmail": Row(ANY_PLAYER),
    "DeleteEmail": Row(ANY_PLAYER),
    "Unsubscribe": Row(NO_TOKEN_READ, given(key="unknown")),
}
