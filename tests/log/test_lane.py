"""Commands that share a connection must never get one another's replies."""

import asyncio
import secrets
from contextlib import aclosing

import pytest
from redis import exceptions

from roundhouse_events.connection.client import Client
from roundhouse_events.connection.lane import Lane

ECHO = "return ARGV[1]"


def run(redis_url, test):
    async def main():
        async with aclosing(Client(redis_url)) as redis:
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
        key = secrets.token_hex(8)
        lane = Lane(await redis.master_of(key), timeout=30)
        await lane.execute(("EVAL", ECHO, 0, "connected"), {})
        lane._timeout = 0.1
        with pytest.raises(exceptions.ConnectionError):
            await lane.execute(("BLPOP", key, 0), {})
        lane._timeout = 30
        await redis.rpush(key, "late")
        assert await lane.execute(("EVAL", ECHO, 0, "next"), {}) == b"next"
        await lane.close()

    run(redis_url, test)
