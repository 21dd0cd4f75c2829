"""The Python client of the public API. It takes and returns proto messages. See docs/python.md.

Every method is written once, as a coroutine over a `Transport`. `Client` runs the same coroutines
on a transport that blocks.
"""

from roundhouse.client.asynchronous import AsyncClient
from roundhouse.client.blocking import Client
from roundhouse.client.errors import Refused, Unreachable

__all__ = ["AsyncClient", "Client", "Refused", "Unreachable"]
