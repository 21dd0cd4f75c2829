"""Commands that share a connection must never get one another's replies."""

import asyncio
import secrets
from contextlib import aclosing
from dataclasses import replace

import pytest
from redis import exceptions

from roundhouse_runtime.redis.address import RedisAddress
from roundhouse_runtime.redis.client import RedisClient
from roundhouse_runtime.redis.connection import PipelinedConnection
from roundhouse_runtime.redis.shared_connection import SharedConnection
from tests.support.redis_topologies import TOPOLOGIES
from tests.support.waiting import until

ECHO = "return ARGV[1]"


def run(redis_url, test):
    async def main():
        async with aclosing(RedisClient(redis_url)) as redis:
            await test(redis)

    asyncio.run(main())


def test_each_command_of_a_batch_gets_its_own_reply_or_error(redis_url):
    async def test(redis):
        scripts = [
            ECHO if number % 7 else "return redis.error_reply('ERR ' .. ARGV[1])" for number in range(200)
        ]
        replies = await asyncio.gather(
            *(redis.eval(script, 0, number) for number, script in enumerate(scripts)), return_exceptions=True
        )
        assert [str(reply) for reply in replies[::7]] == [str(number) for number in range(0, 200, 7)]
        assert all(reply == b"%d" % number for number, reply in enumerate(replies) if number % 7)

    run(redis_url, test)


def test_a_caller_that_gives_up_spoils_no_other(redis_url):
    async def test(redis):
        for turns in range(1, 6):
            calls = [asyncio.ensure_future(redis.eval(ECHO, 0, number)) for number in range(3)]
            for _ in range(turns):
                await asyncio.sleep(0)
            calls[1].cancel()
            assert [await calls[0], await calls[2], await redis.eval(ECHO, 0, "next")] == [
                b"0",
                b"2",
                b"next",
            ]

    run(redis_url, test)


def test_a_late_reply_is_not_given_to_the_next_command(redis_url):
    async def test(redis):
        key, address = secrets.token_hex(8), RedisAddress.parse(redis_url)
        shared = SharedConnection(address, await redis._node_of(key), timeout=30)
        await shared.execute(("EVAL", ECHO, 0, "connected"))
        shared._connection._timeout = 0.1
        with pytest.raises(exceptions.ConnectionError, match="No reply"):
            await shared.execute(("BLPOP", key, 0))
        await redis.rpush(key, "late")
        assert await shared.execute(("EVAL", ECHO, 0, "next")) == b"next"
        await shared.close()

    run(redis_url, test)


def test_a_lost_connection_fails_what_is_out_and_what_waits_and_sends_neither_again(redis_url):
    async def test(redis):
        key = secrets.token_hex(8)
        async with redis.dedicated_connection(key) as (connection, is_master):
            number = await connection.send(("CLIENT", "ID"))
            out = connection.send(("BLPOP", key, 0))
            await redis.exists(key)
            waiting = connection.send(("SET", key, "stored"))
            await (await redis.master_of(key)).client_kill_filter(_id=number)
            for reply in out, waiting:
                with pytest.raises(exceptions.ConnectionError):
                    await reply
            with pytest.raises(exceptions.ConnectionError):
                connection.send(("PING",))
            assert await is_master()
        assert not await redis.exists(key)

    run(redis_url, test)


@pytest.mark.anyio
async def test_what_a_frozen_redis_did_not_take_is_not_sent_after_the_timeout(tmp_path):
    with TOPOLOGIES["single"](tmp_path) as redis:
        (node,), address = redis.nodes, RedisAddress.parse(redis.url)
        connection = await PipelinedConnection.open(address, address.nodes[0], timeout=30)
        number = await connection.send(("CLIENT", "ID"))
        connection._timeout = 0.2
        redis.freeze(node)
        with pytest.raises(exceptions.ConnectionError, match="No reply"):
            await connection.send(("SET", "late", b"more than the kernel buffers" * 2**20))
        await connection.task
        redis.thaw(node)
        await until(lambda: not node.client.client_list(client_id=[number]))
        assert not node.client.exists("late")


def test_a_command_that_waits_for_a_connection_fails_when_the_client_is_closed(redis_url):
    async def test(redis):
        shared = SharedConnection(RedisAddress.parse(redis_url), await redis._node_of("key"), timeout=30)
        waiting = asyncio.ensure_future(shared.execute(("EVAL", ECHO, 0, "never")))
        await asyncio.sleep(0)
        await shared.close()
        with pytest.raises(exceptions.ConnectionError):
            await waiting

    run(redis_url, test)


def test_a_subscribed_connection_tells_messages_from_replies(redis_url):
    async def test(redis):
        channel, messages = secrets.token_hex(8), []
        async with redis.dedicated_connection(channel, on_message=messages.append) as (connection, _):
            await connection.send(("SUBSCRIBE", channel))
            for text in "one", "message":
                await redis.publish(channel, text)
            assert await connection.send(("PING",)) == [b"pong", b""]
        assert messages == [b"one", b"message"]

    run(redis_url, test)


def test_nothing_is_sent_to_a_database_that_could_not_be_selected(redis_url):
    async def test(redis):
        key, address = secrets.token_hex(8), RedisAddress.parse(redis_url)
        shared = SharedConnection(replace(address, db=10**6), await redis._node_of(key), timeout=30)
        for _ in range(2):
            with pytest.raises(exceptions.ResponseError, match=r"out of range|not allowed in cluster"):
                await shared.execute(("SET", key, "stored"))
        assert not await redis.exists(key)

    run(redis_url, test)
