"""A guest who signs in becomes part of the account."""

from contextlib import suppress

from roundhouse_eventstore.streams.store import Behind
from roundhouse_kernel.errors import Forbidden, Unauthenticated
from roundhouse_lobby.service.accounts import Accounts
from roundhouse_lobby.service.players.account import WOKEN_BY_DEPARTURE, Account
from roundhouse_lobby.service.players.chat import MOST_MUTED
from roundhouse_proto.lobby.v1.account_pb2 import AccountEvent, GuestAdded, MergedInto, MuteSet


async def merge_guest(accounts: Accounts, token: str, account: str) -> str:
    """Gives the guest's id, or nothing unless the token is that of a guest who is not barred.

    The append to the guest's stream is the merge, and wakes those who move the games and entries. The
    account notes the guest first, so that its erasure cannot miss them.
    """
    while True:
        try:
            guest = await accounts.authenticate(token)
        except (Unauthenticated, Forbidden):
            return ""
        if not guest.is_guest:
            return ""
        await accounts.change(account, lambda owner: _adopt(owner, guest))  # noqa: B023
        with suppress(Behind):
            merged = AccountEvent(merged_into=MergedInto(account=account))
            await accounts.append(guest, [merged], wake=WOKEN_BY_DEPARTURE)
            return guest.id


def _adopt(owner: Account, guest: Account) -> list[AccountEvent]:
    mutes = sorted(guest.muted - owner.muted - {owner.id})[: MOST_MUTED - len(owner.muted)]
    events = [AccountEvent(mute_set=MuteSet(player=player, muted=True)) for player in mutes]
    if guest.id not in owner.guests:
        events.append(AccountEvent(guest_added=GuestAdded(guest=guest.id)))
    return events
