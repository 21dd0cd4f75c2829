"""What each viewer may see of a game. A view is built for every move of a bot, so it must stay quick."""

from collections.abc import Collection
from copy import copy
from functools import lru_cache

from google.protobuf.message import Message

from roundhouse_civilization.rules import task_runner
from roundhouse_civilization.rules.board import Board
from roundhouse_civilization.rules.components import AGENDAS, DIAL, GOVERNMENTS, VICTORY_CARDS, WONDERS
from roundhouse_civilization.rules.core import industry, moments, queries, turns, victory
from roundhouse_civilization.rules.core.agendas import MEASURES
from roundhouse_civilization.rules.core.combat_result import with_totals
from roundhouse_civilization.rules.decision_context import about
from roundhouse_civilization.rules.hexes import Space, write_space
from roundhouse_civilization.rules.log_lines import describe
from roundhouse_civilization.rules.state import Figure, RowCard, State, Token
from roundhouse_civilization.rules.task_messages import write_task
from roundhouse_proto.civilization.v1 import events_pb2 as events
from roundhouse_proto.civilization.v1 import options_pb2 as options
from roundhouse_proto.civilization.v1 import pieces_pb2 as pieces
from roundhouse_proto.civilization.v1 import view_pb2 as pb


def view(state: State, seats: Collection[int]) -> pb.View:
    hidden = state.drawn_for is not None and state.drawn_for not in seats
    result = pb.View(
        round=state.round,
        first=state.first,
        turn=state.turn.seat,
        decision=None if state.end else _decision(state),
        resources=[_resource(*pair) for pair in state.resources.items()],
        barbarians=[_barbarian(*pair) for pair in state.barbarians.items()],
        wonders=[pb.BuiltWonder(wonder=id, space=write_space(space)) for space, id in state.wonders.items()],
        on_offer=_on_offer(state),
        victory_cards=state.victory_cards,
        next_events=DIAL[max(state.round, 1) % len(DIAL)],
        dial_section=_dial_section(state),
        resolving=_resolving(state),
        combat=state.combat and with_totals(state.combat),
        drawn_tiles=["" if hidden else tile for tile in state.drawn],
        stack_size=len(state.stack),
        explore_from=options.EXPLORE_FROM_ANY_EDGE
        if state.explore_anywhere
        else options.EXPLORE_FROM_CAPITAL_TILE,
        round_limit=state.round_limit,
        finished=state.end is not None,
        by_round_limit=state.end is not None and state.end.by_round_limit,
    )
    result.MergeFromString(_lands(state.board))
    for standing in victory.standings(state):
        _add_player(result, state, standing.seat, standing.place)
    return result


def reveal(message: Message, seats: Collection[int]) -> Message | None:
    if isinstance(message, events.SecretsDealt | events.PlansChanged):
        return None
    if isinstance(message, events.SecretsRedrawn):
        return events.SecretsRedrawn(salt=message.salt)
    if (
        isinstance(message, events.TileDrawn | events.TileReturned)
        and message.secret
        and message.seat not in seats
    ):
        message = copy(message)
        message.tile = ""
    return message


def irreversible(state: State, event: Message) -> bool:
    if isinstance(event, events.WonderRevealed):
        return bool(event.wonder)
    # Undoing a redraw would bring back draws that the players have seen.
    return isinstance(
        event, events.SecretsRedrawn | events.DieRolled | events.TileDrawn | events.CapitalTileDealt
    )


def _decision(state: State) -> pb.Decision:
    task, prompt = state.task_stack[-1], task_runner.prompt(state)
    return pb.Decision(
        seat=task.arguments["seat"],
        prompt=prompt.english(),
        phrase=prompt.phrase(),
        task=write_task(task),
        about=about(state),
    )


def _dial_section(state: State) -> int:
    """The dial turns after a round's last turn, before the next round begins."""
    turned = state.round if state.turn.seat is None else state.round - 1
    return turned % len(DIAL)


def _on_offer(state: State) -> list[pb.OfferedWonder]:
    wonders = [WONDERS[id] for id in state.on_offer.values()]
    plain = [industry.list_price(state, wonder) for wonder in wonders]
    by_seat = [
        [industry.cost(state, seat, wonder) for wonder in wonders]
        if moments.wonder_discount.owners(state, seat)
        else plain
        for seat in range(len(state.players))
    ]
    return [
        _offered(wonder.id, wonder.id in state.aged, costs)
        for wonder, costs in zip(wonders, zip(*by_seat, strict=True), strict=True)
    ]


def _resolving(state: State) -> pb.Resolving | None:
    now = state.resolving
    return now and pb.Resolving(seat=now.seat, position=now.position, card=now.card.id, slot=now.slot)


def _add_player(result: pb.View, state: State, seat: int, place: int) -> None:
    player = state.players[seat]
    tokens = [_token(space, token) for space, token in state.tokens.items() if token.seat == seat]
    cities = {space: city for space, city in state.cities.items() if city.seat == seat}
    mature = queries.mature(state, seat, cities)
    natural_wonders = tuple(queries.natural_wonders_of(state, seat))
    result.players.add(
        leader=player.leader,
        row=[
            _row_card(held, natural_wonders if held.lodged else (), slot)
            for held, slot in zip(player.row, turns.slots(state, seat), strict=True)
        ],
        tech=player.tech,
        resources=player.resources,
        natural_wonders=natural_wonders,
        city_states=queries.conquered(state, seat),
        wonders=[wonder.id for wonder in queries.wonders_of(state, seat)],
        stored_trade=player.stored_trade,
        diplomacy=[card.message() for card in player.diplomacy],
        named_rival=player.named_rival,
        capital_tile=player.capital_tile,
        cities=[_city(space, city.capital, space in mature) for space, city in cities.items()],
        tokens=tokens,
        figures=[_figure(*pair) for pair in state.figures.items() if pair[0].seat == seat],
        cities_left=queries.cities_left(state, seat),
        tokens_left=queries.tokens_left(state, seat),
        claims=player.claims,
        progress=[
            _progress(card, agenda, MEASURES[agenda](state, seat))
            for card in state.victory_cards
            for agenda in VICTORY_CARDS[card].agendas
        ],
        place=place,
        used=sorted(source for user, source in state.turn.used if user == seat),
        barbarian_losses=[
            pb.BarbarianLoss(text=line.english(), phrase=line.phrase())
            for line in map(describe, player.barbarian_losses)
            if line
        ],
    )


@lru_cache(maxsize=256)
def _lands(board: Board) -> bytes:
    lands = [pieces.Land(space=write_space(space), **land._asdict()) for space, land in board.lands.items()]
    return pb.View(lands=lands).SerializeToString()


# Copying a cached small message is several times quicker than building it.
_cached = lru_cache(maxsize=2**13)


@_cached
def _row_card(held: RowCard, natural_wonders: tuple[str, ...], slot: int) -> pb.RowCard:
    return pb.RowCard(
        card=held.card.id,
        trade=held.trade,
        slot=slot,
        government=GOVERNMENTS[held.card.type].id if held.government else "",
        natural_wonders=[id for id in held.lodged if id in natural_wonders],
    )


@_cached
def _token(space: Space, token: Token) -> pb.Token:
    return pb.Token(space=write_space(space), reinforced=token.reinforced, district=token.district)


@_cached
def _city(space: Space, capital: bool, mature: bool) -> pb.City:
    return pb.City(space=write_space(space), capital=capital, mature=mature)


@_cached
def _figure(figure: Figure, space: Space | None) -> pb.PlacedFigure:
    return pb.PlacedFigure(figure=figure.message(), space=space and write_space(space))


@_cached
def _progress(card: str, agenda: str, count: int) -> pb.Progress:
    return pb.Progress(card=card, agenda=agenda, count=count, needed=AGENDAS[agenda].at_least)


@_cached
def _resource(space: Space, resource: str) -> pb.ResourceToken:
    return pb.ResourceToken(space=write_space(space), resource=resource)


@_cached
def _barbarian(letter: str, space: Space) -> pb.Barbarian:
    return pb.Barbarian(letter=letter, space=write_space(space))


@_cached
def _offered(wonder: str, aged: bool, costs: tuple[int, ...]) -> pb.OfferedWonder:
    return pb.OfferedWonder(wonder=wonder, aged=aged, costs=costs)
