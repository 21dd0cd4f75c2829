"""A receipt is stored, so the same request must give the same one in every release."""

from hashlib import blake2b

from google.protobuf.struct_pb2 import Struct

from roundhouse_eventstore.streams.receipts import Receipt
from roundhouse_proto.service.v1.deciding_pb2 import ListMovesRequest, TakeMoveRequest


def hashed(text):
    return blake2b(text.encode(), digest_size=16).hexdigest()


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
