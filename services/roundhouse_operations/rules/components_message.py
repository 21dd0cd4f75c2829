"""Builds the `Components` message, from which a client draws a rail title."""

from collections.abc import Iterator

from roundhouse_kernel.messages import Words
from roundhouse_operations.rules import component_notes
from roundhouse_proto.rail.v1 import components_pb2 as pb
from roundhouse_rail.abilities import BonusShare
from roundhouse_rail.board import Board, Hex
from roundhouse_rail.components import Charter, Private
from roundhouse_rail.geometry import Curve, between, stop_centres, to_stop
from roundhouse_rail.routes.fitting import fitting_tiles
from roundhouse_rail.spec import Spec
from roundhouse_rail.terms import note
from roundhouse_rail.tiles import Tile
from roundhouse_rail.upgrades import cities_after_upgrade, replacements


def components(spec: Spec) -> pb.Components:
    board = spec.board
    cells = board.market.cells.values()
    printed = pb.Components(
        title=spec.id,
        currency=spec.currency,
        pointy=board.pointy,
        markers=board.markers,
        float_percent=spec.float_percent,
        starting_cash=spec.starting_cash,
        bank=spec.bank,
        hexes=[_hex(board, hex) for hex in board.hexes.values()],
        tiles=[
            pb.PrintedTile(id=tile, copies=copies, face=_face(board.face(tile, 0)))
            for tile, copies in board.tile_counts.items()
        ],
        market=[pb.PrintedCell(cell=cell.message(), zone=cell.zone or "") for cell in cells],
        charters=[_charter(spec, charter) for charter in spec.corporations.values()],
        privates=[_private(spec, private) for private in spec.privates.values()],
        trains=[
            pb.PrintedTrain(
                id=id, price=price, stops=stops, copies=copies, rusted_by=rusted_by or "", trade_in=trade_in
            )
            for id, price, stops, copies, rusted_by, trade_in, _ in spec.trains.values()
        ],
        phases=[pb.PrintedPhase(**phase._asdict()) for phase in spec.phases.values()],
        zones=[
            pb.Legend(id=zone, note=_note(spec, words))
            for zone, words in component_notes.ZONES.items()
            if any(cell.zone == zone for cell in cells)
        ],
        map_key=[
            pb.Legend(id=id, note=_note(spec, words), hexes=hexes, shaded=shaded, badge=badge)
            for id, words, hexes, shaded, badge in component_notes.map_key(spec)
        ],
    )
    for hook in spec.hooks.components:
        hook(printed)
    return printed


def _note(spec: Spec, words: Words) -> pb.Note:
    return note(words.in_currency(spec.currency))


def _charter(spec: Spec, charter: Charter) -> pb.PrintedCharter:
    return pb.PrintedCharter(
        id=charter.id,
        name=charter.name,
        home=charter.home or "",
        station_prices=charter.station_prices,
        colour=charter.colour,
        token_owner=charter.token_owner,
        notes=[_note(spec, words) for words in component_notes.charter_notes(charter)],
    )


def _private(spec: Spec, private: Private) -> pb.PrintedPrivate:
    return pb.PrintedPrivate(
        id=private.id,
        name=private.name,
        value=private.value,
        income=private.income,
        blocks=next(iter(private.blocks), ""),
        blocked_hexes=private.blocks,
        closes_in=private.closes_in,
        for_corporations=private.for_sale,
        with_bonus_share=isinstance(private.ability, BonusShare),
        notes=[_note(spec, words) for words in component_notes.private_notes(spec, private)],
    )


def _hex(board: Board, place: Hex) -> pb.PrintedHex:
    return pb.PrintedHex(
        id=place.id,
        name=place.name,
        row=place.row,
        column=place.column,
        neighbours=[neighbour or "" for neighbour in place.neighbours],
        open_edges=sorted(place.open_edges),
        rivers=place.rivers,
        impassable=sorted(place.impassable),
        terrain_cost=place.printed.terrain_cost,
        terrain=place.terrain,
        face=_face(place.printed),
        lays=list(fitting_tiles(board, place)),
        token_moves=_token_moves(board, place),
    )


def _token_moves(board: Board, place: Hex) -> Iterator[pb.TokenMove]:
    if sum(stop.kind == "city" for stop in place.printed.stops) < 2:
        return
    for lay, old in {"": place.printed, **fitting_tiles(board, place)}.items():
        for tile, rotation, new in replacements(board, place.id, old):
            cities = cities_after_upgrade(old, new)
            if cities and cities != tuple(range(len(cities))):
                yield pb.TokenMove(from_lay=lay, to_lay=f"{tile}/{rotation}", cities=cities)


def _face(face: Tile) -> pb.PrintedFace:
    return pb.PrintedFace(
        colour=face.colour,
        label=face.label or "",
        terrain_cost=face.terrain_cost,
        stops=[
            pb.PrintedStop(
                edges=edges,
                centre=_point(centre),
                legs=[_curve(to_stop(face, edge)) for edge in edges],
                **stop._asdict(),
            )
            for stop, edges, centre in zip(face.stops, face.exits, stop_centres(face), strict=True)
        ],
        track=[
            pb.PrintedTrack(from_edge=edge, to_edge=other, curve=_curve(between(edge, other)))
            for edge, others in enumerate(face.onward)
            for other in others
            if edge < other
        ],
    )


def _curve(curve: Curve) -> pb.Curve:
    return pb.Curve(points=map(_point, curve.points()), radius=round(curve.radius, 1))


def _point(point: complex) -> pb.Point:
    return pb.Point(x=round(point.real * 10) / 10, y=round(point.imag * 10) / 10)
