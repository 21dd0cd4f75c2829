version: v2
lint:
  use:
    - STANDARD
breaking:
  use:
    - FILE
  # These files hold only calls between services, which are upgraded together, so a release may change them.
  # Every other file holds a public or a stored message. tests/unit/gateway/test_internal_protos.py checks this list.
  # An idempotency receipt hashes its request's name and field numbers, so keep those of a request that has a key.
  ignore:
    - roundhouse_proto/lobby/v1/accounts.proto
    - roundhouse_proto/lobby/v1/chat.proto
    - roundhouse_proto/lobby/v1/directory.proto
    - roundhouse_proto/lobby/v1/guests.proto
    - roundhouse_proto/lobby/v1/lobby.proto
    - roundhouse_proto/lobby/v1/seating.proto
    - roundhouse_proto/lobby/v1/table_validation.proto
    - roundhouse_proto/lobby/v1/tables.proto
    - roundhouse_proto/lobby/v1/undo.proto
    - roundhouse_proto/lobby/v1/vetting.proto # the baseline's name for table_validation.proto
    - roundhouse_proto/service/v1/convoy.proto # the baseline's name for multiplexing.proto
    - roundhouse_proto/service/v1/deciding.proto
    - roundhouse_proto/service/v1/multiplexing.proto
    - roundhouse_proto/service/v1/title.proto
