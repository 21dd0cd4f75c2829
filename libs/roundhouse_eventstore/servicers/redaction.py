"""The one place where a game's secrets are removed on the way to a client."""

from collections.abc import Iterator, Sequence
from typing import Any, Generic

from google.protobuf.message import Message

from roundhouse_eventstore.games.record import GameRecord
from roundhouse_eventstore.games.results import standings_of
from roundhouse_eventstore.servicers.platform_log_lines import describe
from roundhouse_eventstore.servicers.snapshots import Snapshot
from roundhouse_kernel.draws import seed_hash
from roundhouse_kernel.envelope import put, unwrap, wrap
from roundhouse_kernel.messages import Words
from roundhouse_kernel.rules import S, Title
from roundhouse_kernel.wire import read_events, write_move, write_turn
from roundhouse_proto.game.v1.game_pb2 import Event, Move
from roundhouse_proto.log.v1.log_pb2 import Entry, PlatformEvent
from roundhouse_proto.service.v1.common_pb2 import Actor
from roundhouse_proto.service.v1.title_pb2 import GetViewResponse, LoggedEvent


class Redactor(Generic[S]):
    """What one actor may see of a game. Nothing stays secret once the game and any embargo have ended."""

    def __init__(self, title: Title[S], latest: GameRecord, actor: Actor) -> None:
        self._title = title
        self._seats = latest.seats_of(actor)
        self._over = latest.finished and not latest.embargoed

    def view(self, game: Snapshot[S]) -> GetViewResponse:
        record = game.record
        shown = GetViewResponse(
            version=record.version,
            status=record.status,
            turn=write_turn(record.turn._replace(seats=record.to_act)),
            seed_hash=seed_hash(record.created.seed),
            seed=record.created.seed.hex() if self._over else "",
        )
        if record.started:
            put(shown.view, self._title.view(game.state, self._seats))
            shown.standings.extend(standings_of(record, self._title.standings(game.state)))
        return shown

    def move(self, entry: Entry) -> Move | None:
        made = unwrap(entry.batch.move)
        revealed = None if made is None else self._reveal(made)
        return None if revealed is None else write_move(entry.batch.move.seat, revealed)

    def events(self, version: int, entry: Entry, names: Sequence[str]) -> Iterator[LoggedEvent]:
        def line(words: Words, **event: Any) -> LoggedEvent:
            text, phrase = words.english(names), words.phrase()
            return LoggedEvent(version=version, time=entry.time, text=text, phrase=phrase, **event)

        for platform in entry.platform_events:
            yield line(describe(platform), platform=platform if self._over else _without_secrets(platform))
        for event in read_events(entry.batch.events):
            revealed = self._reveal(event)
            if revealed is not None and (words := self._title.describe(revealed)):
                yield line(words, event=wrap(Event, revealed))

    def _reveal(self, message: Message) -> Message | None:
        return message if self._over else self._title.reveal(message, self._seats)


def _without_secrets(event: PlatformEvent) -> PlatformEvent:
    public = PlatformEvent()
    public.CopyFrom(event)
    if public.HasField("game_created"):
        public.game_created.ClearField("seed")
        public.game_created.ClearField("options")
    return public
