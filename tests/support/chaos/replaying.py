"""A game's log judged by the bare rules, with none of the runtime that wrote it."""

from roundhouse.titles import load_title
from roundhouse_proto.base.v1 import options_pb2


def bare(envelope):
    """The title's own message, or None."""
    if title := envelope.WhichOneof("title"):
        inner = getattr(envelope, title)
        return (
            getattr(inner, inner.WhichOneof("kind")) if "kind" in inner.DESCRIPTOR.oneofs_by_name else inner
        )
    return None


def first_illegal(entries):
    """Why the first version that the rules would not have written is wrong. None if all are right."""
    created = entries[0].platform_events[0].game_created
    contents = load_title(created.title)
    fold, state, started = contents.title.fold, contents.title.fold.empty(), False
    for version, entry in enumerate(entries, 1):
        if not entry.HasField("batch"):
            continue
        try:
            events = _play(contents, state, entry.batch) if started else _set_up(contents, state, created)
        except Exception as error:
            return f"version {version} is refused: {error!r}"
        started, turn, logged = True, fold.next(state), entry.batch.turn
        if events != [bare(event) for event in entry.batch.events]:
            return f"version {version} has other events than the rules give"
        powers = tuple((power.seat, power.service) for power in logged.out_of_turn)
        if tuple(turn) != (logged.step, tuple(logged.seats), tuple(logged.services), powers):
            return f"version {version} has another turn than the rules give"
    return None


def _set_up(contents, state, created):
    title = contents.title
    options = bare(created.options) or title.options()
    return _apply(title.fold, state, title.set_up(len(created.seats), options, created.seed))


def _play(contents, state, batch):
    fold, events = contents.title.fold, []
    turn = fold.next(state)
    if batch.HasField("move"):
        inner = getattr(batch.move, batch.move.WhichOneof("title"))
        marks = inner.DESCRIPTOR.fields_by_name[inner.WhichOneof("kind")].GetOptions().Extensions
        service = marks[options_pb2.decided_by]
        has_power = marks[options_pb2.out_of_turn] and (batch.move.seat, service) in turn.out_of_turn
        if batch.move.seat not in turn.seats and not (
            has_power or (turn.seats and marks[options_pb2.any_time])
        ):
            raise ValueError("out of turn")
        events = _apply(fold, state, contents.rules[service].decide(state, batch.move.seat, bare(batch.move)))
    elif turn.seats or not turn.services:
        raise ValueError("no service was next")
    else:
        service = turn.services[0]
    while not (turn := fold.next(state)).seats and service in turn.services:
        events += _apply(fold, state, contents.rules[service].react(state))
    return events


def _apply(fold, state, events):
    events = list(events)
    for event in events:
        fold.evolve(state, event)
    return events
