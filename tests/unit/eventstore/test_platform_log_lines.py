import pytest

from roundhouse_eventstore.servicers.platform_log_lines import describe
from roundhouse_kernel.errors import Unavailable
from roundhouse_proto.log.v1.log_pb2 import PlatformEvent, SeatChange

DETAILS = {"seats_accepted": {"seats": [0]}, "undo_agreed": {"seats": [0]}, "seat_changed": {"reason": 1}}


@pytest.mark.parametrize("kind", PlatformEvent.DESCRIPTOR.fields_by_name)
def test_every_kind_of_event_has_a_line(kind):
    assert describe(PlatformEvent(**{kind: DETAILS.get(kind, {})})).english(["Anna"]).endswith(".")


@pytest.mark.parametrize("reason", SeatChange.values()[1:])
def test_every_change_of_seat_names_the_seat_or_its_player(reason):
    line = describe(PlatformEvent(seat_changed={"seat": 1, "reason": reason})).english(["Anna", "Ben"])
    assert "Ben" in line or "seat 1" in line.lower()


@pytest.mark.parametrize("event", [PlatformEvent(), PlatformEvent(seat_changed={"reason": 99})])
def test_an_event_from_a_newer_release_is_refused(event):
    with pytest.raises(Unavailable, match="Upgrade"):
        describe(event)
