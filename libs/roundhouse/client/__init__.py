"""The public API from Python, in the messages of its proto. docs/python.md is its manual.

Every method is written once, as a coroutine over a `Transport`. `Client` runs the same coroutines
on a transport that blocks.
"""

from roundhouse.client.asynchronous import AsyncClient
from roundhouse.client.blocking import Client
from roundhouse.client.errors import Refused, Unreachable

__all__ = ["AsyncClient", "Client", "Refused", "Unreachable"]
