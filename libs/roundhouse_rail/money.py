"""Payments. All money moves through `Paid` events, which are built here."""

from functools import cache

from roundhouse_kernel.messages import Value, Who
from roundhouse_proto.rail.v1.events_pb2 import Paid, Purpose
from roundhouse_proto.rail.v1.pieces_pb2 import Account

Holder = int | str
"""A seat, a corporation, or BANK."""
BANK = "bank"


def payment(payer: Holder, payee: Holder, amount: int, purpose: Purpose.ValueType) -> list[Paid]:
    """The event for a payment, or none if there is nothing to pay."""
    if amount == 0:
        return []
    return [Paid(payer=account(payer), payee=account(payee), amount=amount, purpose=purpose)]


@cache
def account(holder: Holder) -> Account:
    if isinstance(holder, int):
        return Account(seat=holder)
    return Account(bank=True) if holder == BANK else Account(corporation=holder)


def party(account: Account) -> Value:
    """An account as the argument of a message."""
    owner = holder(account)
    return Who(owner) if isinstance(owner, int) else owner


def holder(account: Account) -> Holder:
    return BANK if account.bank else account.corporation or account.seat
