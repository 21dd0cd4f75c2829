"""Muting other players in chat."""

from roundhouse_kernel.messages import Refusal
from roundhouse_lobby.rules.account import Account
from roundhouse_proto.lobby.v1.account_pb2 import AccountEvent, MuteSet

MAX_MUTED = 1000


def set_mute(account: Account, mute: MuteSet) -> list[AccountEvent]:
    if mute.muted == (mute.player in account.muted):
        return []
    if mute.player == account.id:
        raise Refusal("mute_self", "You cannot mute yourself.")
    if mute.muted and len(account.muted) >= MAX_MUTED:
        raise Refusal("too_many_muted", "You may mute {most} players. Unmute one first.", most=MAX_MUTED)
    return [AccountEvent(mute_set=mute)]


def inherit_mutes(owner: Account, guest: Account) -> list[AccountEvent]:
    """Copy a merged guest's mutes to the account, up to the limit."""
    mutes = sorted(guest.muted - owner.muted - {owner.id})[: MAX_MUTED - len(owner.muted)]
    return [AccountEvent(mute_set=MuteSet(player=player, muted=True)) for player in mutes]
