"""Merges a guest into the account that they sign in to."""

from contextlib import suppress

from roundhouse_eventstore.streams.store import VersionConflict
from roundhouse_kernel.errors import Forbidden, Unauthenticated
from roundhouse_lobby.rules.account import Account
from roundhouse_lobby.rules.mutes import inherit_mutes
from roundhouse_lobby.service.accounts import ACCOUNT_CHANGE_CONSUMERS, Accounts
from roundhouse_proto.lobby.v1.account_pb2 import AccountEvent, GuestAdded, MergedInto


async def merge_guest(accounts: Accounts, token: str, account: str) -> str:
    """Return the guest's id, or "" unless the token belongs to an active guest.

    The append to the guest's stream commits the merge, and notifies the consumers that move games and
    tournament entries. The account records the guest first, so that erasing it cannot miss the guest.
    """
    while True:
        try:
            guest = await accounts.authenticate(token)
        except (Unauthenticated, Forbidden):
            return ""
        if not guest.is_guest:
            return ""
        await accounts.change(account, lambda owner: _add_guest(owner, guest))  # noqa: B023
        with suppress(VersionConflict):
            merged = AccountEvent(merged_into=MergedInto(account=account))
            await accounts.append(guest, [merged], notify=ACCOUNT_CHANGE_CONSUMERS)
            return guest.id


def _add_guest(owner: Account, guest: Account) -> list[AccountEvent]:
    events = inherit_mutes(owner, guest)
    if guest.id not in owner.guests:
        events.append(AccountEvent(guest_added=GuestAdded(guest=guest.id)))
    return events
