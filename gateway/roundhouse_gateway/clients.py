"""Whose share of expensive work the present request uses."""

from contextvars import ContextVar

CLIENT: ContextVar[str] = ContextVar("client", default="")
"""The address and, after a space, a digest of the token, or the address again.

Give it to `rpc.call` as the caller. A service's `FairSemaphore` takes its two parts as the owner.
"""
