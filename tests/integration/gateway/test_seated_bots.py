from concurrent.futures import ThreadPoolExecutor

import pytest

import roundhouse
from roundhouse.client import Client, Refused
from roundhouse_proto.api.v1.games_pb2 import Invitation
from roundhouse_proto.rail.v1.moves_pb2 import PassTurn, VoteToEnd
from tests.support.waiting import eventually


class Greedy(roundhouse.Bot):
    def choose(self, view):
        return next(move for move in view.moves if move.range).at(100_000)


@pytest.fixture
def clients(platform, monkeypatch):
    monkeypatch.delenv("ROUNDHOUSE_TOKEN", raising=False)
    with Client(platform.url, name="Cleo") as cleo, Client(platform.url, name="Robot") as robot:
        yield cleo, robot


def test_a_seated_bot_accepts_takes_its_turns_and_agrees_to_end(clients):
    cleo, robot = clients
    game = cleo.create_game("1882", [Invitation(player=robot.player.id), Invitation(player=cleo.player.id)])

    def cleos_turn():
        return eventually(lambda: (listed := cleo.moves(game)).moves and listed).version

    with ThreadPoolExecutor() as threads:
        seated = threads.submit(robot.seat_bot, game, roundhouse.bot("standard", seed=0))
        try:
            cleo.play(game, cleos_turn(), PassTurn())
            cleo.play(game, cleos_turn(), VoteToEnd(agree=True))
            ended = seated.result(timeout=30)
        finally:
            # A bot that still waits would keep its thread for good.
            robot.close()

    assert ended.finished
    assert [update.move.seat for update in cleo.events(game) if update.HasField("move")] == [0, 1, 0, 1, 0]


def test_a_bot_needs_a_seat(clients):
    cleo, robot = clients

    with pytest.raises(roundhouse.Refusal, match="Robot has no seat"):
        robot.seat_bot(cleo.create_game("1882", 2), roundhouse.bot("random"))


def test_a_seated_bots_illegal_move_is_raised_and_not_repeated(clients):
    _, robot = clients

    with pytest.raises(Refused) as refused:
        robot.seat_bot(robot.create_game("1882", 2), Greedy())

    assert refused.value.status == 422
