"""A receipt is stored, so the same request must give the same one in every release."""

from hashlib import blake2b

import pytest
from google.protobuf.struct_pb2 import Struct

from roundhouse_eventstore.streams.receipts import Receipt, new_id, proxy_move_receipt
from roundhouse_proto.api.v1 import tournaments_pb2, webhooks_pb2
from roundhouse_proto.lobby.v1 import chat_pb2, director_pb2, lobby_pb2, undo_pb2
from roundhouse_proto.rail.v1 import programmes_pb2
from roundhouse_proto.routes.v1 import jobs_pb2
from roundhouse_proto.service.v1.deciding_pb2 import ListMovesRequest, TakeMoveRequest

RELEASED = [
    (chat_pb2.PostChatRequest, "player game text idempotency_key", "665ae53a2d07"),
    (TakeMoveRequest, "game version actor move idempotency_key cause", "4ea77ab72aa3"),
    (director_pb2.AddTimeRequest, "game key seat seconds", "29cc827133b2"),
    (director_pb2.AdjudicateRequest, "game key", "1a3e2b0c7a92"),
    (director_pb2.ChangeSeatRequest, "game key changes play_on", "6be698587e02"),
    (director_pb2.PauseRequest, "game key", "95c72019058d"),
    (director_pb2.ResignRequest, "game key player seat", "b1a1b9fcebb3"),
    (director_pb2.ResumeRequest, "game key", "1352b020a50d"),
    (jobs_pb2.CreateJobRequest, "player file idempotency_key", "1c66cb3b9681"),
    (
        lobby_pb2.CreateGameRequest,
        "player title seats options idempotency_key private rated clock",
        "b8b5c70e0147",
    ),
    (lobby_pb2.ForkGameRequest, "player game version idempotency_key", "195d0155763e"),
    (lobby_pb2.ImportGameRequest, "player title file idempotency_key", "51558d249cc8"),
    (programmes_pb2.SetProgrammeRequest, "player game seat version orders idempotency_key", "06c1b5633794"),
    (tournaments_pb2.AddEntrantsRequest, "id entrants idempotency_key", "6f873f95fb4e"),
    (tournaments_pb2.CreateTournamentRequest, "regulations idempotency_key", "694b6ed68990"),
    (tournaments_pb2.GiveCommandRequest, "id command idempotency_key", "12fb22058931"),
    (undo_pb2.AnswerUndoRequest, "player game request agree idempotency_key", "d57add5921f7"),
    (undo_pb2.RewindRequest, "game to_version key", "7efec553fc72"),
    (undo_pb2.UndoRequest, "player game version to_version idempotency_key", "f31c73615c8b"),
    (webhooks_pb2.CreateWebhookRequest, "url format name idempotency_key", "c02a636d36da"),
]
"""Each request that had a receipt in format 1, its fields then, and the start of the fingerprint it got."""


def hashed(text):
    return blake2b(text.encode(), digest_size=16).hexdigest()


def filled(kind, names):
    """A request in which each of these fields is set, to a value that depends on its place in the list."""
    values = {}
    for place, name in enumerate(names, 1):
        field = kind.DESCRIPTOR.fields_by_name[name]
        by_type = {
            field.TYPE_MESSAGE: {},
            field.TYPE_STRING: name,
            field.TYPE_BYTES: b"\xff",
            field.TYPE_BOOL: True,
        }
        value = by_type.get(field.type, place)
        values[name] = [value] if field.is_repeated else value
    return kind(**values)


@pytest.mark.parametrize(("kind", "fields", "fingerprint"), RELEASED)
def test_a_retry_after_an_upgrade_matches_its_stored_receipt(kind, fields, fingerprint):
    assert Receipt.of("anna", "key", filled(kind, fields.split())).fingerprint.startswith(fingerprint)


def test_a_key_gives_the_same_receipt_and_stream_id_as_before_an_upgrade():
    receipt = proxy_move_receipt("key")
    assert receipt == ("422d6e94abb1bf4ac6bde6bd9ffff772", "8ffa62c803f24b91c0b4bc719a59c450")
    assert new_id(receipt) == "b9dbe441aa8eb1c29a1db357"


def test_a_receipt_is_a_hash_of_what_is_set_by_field_number():
    request = ListMovesRequest(game="é", actor={"bot_seat": 0}, names=["a", "b"], detailed=True)
    assert Receipt.of("anna", "key", request) == (
        hashed("('anna', 'key')"),
        hashed(r"('ListMovesRequest', [1, '\xe9', 3, [2, 0], 4, ['a', 'b'], 5, True])"),
    )


def test_requests_of_two_kinds_differ_though_the_same_numbers_are_set():
    one, other = (
        Receipt.of("anna", "key", kind(game="g", version=7)) for kind in (ListMovesRequest, TakeMoveRequest)
    )
    assert one.name == other.name
    assert one.fingerprint != other.fingerprint


def test_the_order_of_a_map_does_not_count_but_its_values_do():
    def fingerprint(pairs):
        request = Struct()
        request.update(dict(pairs))
        return Receipt.of("anna", "key", request).fingerprint

    pairs = [(str(number), number) for number in range(20)]
    assert fingerprint(pairs) == fingerprint(pairs[::-1]) != fingerprint([*pairs, ("0", 1)])
