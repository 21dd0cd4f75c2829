"""Calls that share a stream behave as calls of their own do."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial

import pytest

from roundhouse_kernel import errors
from roundhouse_proto.service.v1 import deciding_pb2 as pb
from roundhouse_proto.service.v1 import deciding_pb2_grpc, title_pb2, title_pb2_grpc
from roundhouse_runtime import rpc
from roundhouse_runtime.rpc.multiplexed_client import MAX_CALLS
from roundhouse_runtime.rpc.protocol import REFUSAL_TYPES
from roundhouse_runtime.settings import Settings
from roundhouse_runtime.telemetry.request_context import RequestContext, request_id
from tests.support.eventstore.helpers import PATIENCE

pytestmark = pytest.mark.anyio

SETTINGS = Settings(listen="127.0.0.1:0", service_secret="the-service-secret", drain_seconds=60)
REFUSALS = list(REFUSAL_TYPES.values())


def settings(**changes):
    return SETTINGS.model_copy(update=changes)


class Probe(deciding_pb2_grpc.DecidingServiceServicer):
    """The game's name says what to do."""

    def __init__(self):
        self.waiting, self.released, self.cancelled = asyncio.Event(), asyncio.Event(), asyncio.Event()
        self.causes = {}

    async def TakeMove(self, request, context):
        self.causes[request.version] = request_id.get()
        if request.game == "wait":
            self.waiting.set()
            try:
                await self.released.wait()
            except asyncio.CancelledError:
                self.cancelled.set()
                raise
        elif request.game == "refuse":
            raise REFUSALS[request.version]("a_code", "Number {number}.", number=request.version)
        elif request.game == "fail":
            raise ValueError("a secret of the game")
        elif request.game == "stammer":
            raise errors.Conflict(404, "A code that is no text cannot be sent.")
        elif request.game == "garble":
            return None
        return pb.TakeMoveResponse(version=request.version)

    async def ListMoves(self, request, context):
        await self.released.wait()
        return pb.ListMovesResponse(moves=[{"label": "x" * request.version}])


def serving(probe):
    return rpc.serving(SETTINGS, [partial(deciding_pb2_grpc.add_DecidingServiceServicer_to_server, probe)])


@pytest.fixture(scope="module", autouse=True)
async def one_loop():
    """gRPC may finish a call after its test has ended, and fails the next test if that loop is closed."""
    yield


@asynccontextmanager
async def calling(*ports, **changes):
    target = "ipv4:" + ",".join(f"127.0.0.1:{port}" for port in ports)
    channels = rpc.Channels(settings(map_address=target, **changes))
    stub = deciding_pb2_grpc.DecidingServiceStub(channels.shared("map"))

    async def take(game, version=0, timeout=PATIENCE):
        with RequestContext("test", f"request-{version}"):
            request = pb.TakeMoveRequest(game=game, version=version)
            return (await rpc.call(stub.TakeMove, request, timeout)).version

    take.channels = channels
    try:
        yield take
    finally:
        await channels.close()


async def test_each_call_gets_its_own_answer_and_keeps_its_request_id():
    probe, numbers = Probe(), range(3 * MAX_CALLS + 1)
    async with serving(probe) as port, calling(port) as take:
        assert await asyncio.gather(*(take("answer", number) for number in numbers)) == list(numbers)
    assert probe.causes == {number: f"request-{number}" for number in numbers}


async def test_a_refusal_keeps_its_kind_and_words_and_a_fault_spoils_no_other_call(caplog):
    async with serving(Probe()) as port, calling(port) as take:
        refusing = [take("refuse", number) for number in range(len(REFUSALS))]
        *refusals, failed, garbled, stammered, answered = await asyncio.gather(
            *refusing,
            take("fail"),
            take("garble"),
            take("stammer"),
            take("answer", 7),
            return_exceptions=True,
        )
    assert [(type(each), each.code, str(each)) for each in refusals] == [
        (kind, "a_code", f"Number {number}.") for number, kind in enumerate(REFUSALS)
    ]
    assert ({type(failed), type(garbled), type(stammered)}, answered) == ({errors.InternalError}, 7)
    assert "secret" not in str(failed)
    assert "a secret of the game" in caplog.text


async def test_answers_that_are_ready_together_need_not_fit_in_one_message():
    probe, size = Probe(), rpc.MAX_MESSAGE_BYTES // 4
    async with serving(probe) as port, calling(port) as take:
        stub = deciding_pb2_grpc.DecidingServiceStub(take.channels.shared("map"))
        lists = asyncio.gather(
            *(rpc.call(stub.ListMoves, pb.ListMovesRequest(version=size), PATIENCE) for _ in range(5))
        )
        await take("answer")
        probe.released.set()
        assert [len(each.moves[0].label) for each in await lists] == [size] * 5


async def test_an_answer_that_fits_in_no_message_fails_alone():
    probe = Probe()
    probe.released.set()
    async with serving(probe) as port, calling(port) as take:
        stub = deciding_pb2_grpc.DecidingServiceStub(take.channels.shared("map"))
        calls = (
            rpc.call(stub.ListMoves, pb.ListMovesRequest(version=n), PATIENCE)
            for n in (rpc.MAX_MESSAGE_BYTES, 1)
        )
        huge, small = await asyncio.gather(*calls, return_exceptions=True)
    assert (type(huge), small.moves[0].label) == (errors.InternalError, "x")


async def test_a_method_that_is_not_served_is_the_servers_fault():
    async with serving(Probe()) as port, calling(port) as take:
        stub = title_pb2_grpc.TitleServiceStub(take.channels.shared("map"))
        with pytest.raises(errors.InternalError):
            await rpc.call(stub.GetView, title_pb2.GetViewRequest())


async def test_a_slow_call_and_one_that_is_given_up_hold_up_no_other():
    probe = Probe()
    async with serving(probe) as port, calling(port) as take:
        slow, given_up, quick = map(asyncio.ensure_future, [take("wait", 1), take("wait"), take("answer", 2)])
        assert await quick == 2
        given_up.cancel()
        assert await take("answer", 3) == 3
        probe.released.set()
        assert await slow == 1


@pytest.mark.parametrize("others", [0, MAX_CALLS], ids=["open stream", "full stream"])
async def test_a_call_that_is_given_up_is_cancelled_in_the_service_long_before_its_deadline(others):
    probe = Probe()
    async with serving(probe) as port, calling(port) as take, asyncio.timeout(PATIENCE):
        given_up = asyncio.ensure_future(take("wait", timeout=3600))
        await asyncio.gather(*(take("answer", timeout=3600) for _ in range(others)))
        await probe.waiting.wait()
        given_up.cancel()
        await probe.cancelled.wait()
        assert await take("answer", 2, timeout=3600) == 2


async def test_a_call_that_is_late_is_an_outage_and_its_work_is_dropped():
    probe = Probe()
    async with serving(probe) as port, calling(port) as take, asyncio.timeout(PATIENCE):
        while not probe.waiting.is_set():
            with pytest.raises(errors.Unavailable):
                await take("wait", timeout=0.2)
        await probe.cancelled.wait()
        answered = None
        while answered is None:
            with suppress(errors.Unavailable):
                answered = await take("answer", 2, timeout=0.2)
        assert answered == 2


async def test_a_late_call_does_not_end_one_that_may_wait_longer():
    probe = Probe()
    async with serving(probe) as port, calling(port) as take, asyncio.timeout(PATIENCE):
        patient = asyncio.ensure_future(take("wait"))
        with pytest.raises(errors.Unavailable):
            await take("wait", timeout=0.2)
        assert await take("answer", 2) == 2
        assert not patient.done()
        patient.cancel()


async def test_without_the_secret_no_call_is_run():
    probe = Probe()
    async with serving(probe) as port, calling(port, service_secret="another-secret") as take:
        with pytest.raises(errors.Unavailable):
            await take("answer")
    assert not probe.causes


async def test_a_draining_replica_answers_what_it_has_and_then_leaves():
    probe = Probe()
    server = AsyncExitStack()
    port = await server.enter_async_context(serving(probe))
    async with server, calling(port) as take, asyncio.timeout(PATIENCE):
        slow = asyncio.ensure_future(take("wait", 1))
        await probe.waiting.wait()
        leaving = asyncio.ensure_future(server.aclose())
        while await take.channels.is_serving("map"):
            await asyncio.sleep(0.01)
        probe.released.set()
        assert await slow == 1
        await leaving
        with pytest.raises(errors.Unavailable):
            await take("answer")


async def test_a_burst_of_calls_spreads_over_the_replicas():
    one, other = Probe(), Probe()
    async with serving(one) as first, serving(other) as second, calling(first, second) as take:
        async with asyncio.timeout(PATIENCE):
            while not (one.causes and other.causes):
                await take("answer", -1)
        numbers = range(8 * MAX_CALLS)
        await asyncio.gather(*(take("answer", number) for number in numbers))
    shares = Counter(number in one.causes for number in numbers)
    assert min(shares[True], shares[False]) >= 3 * MAX_CALLS
