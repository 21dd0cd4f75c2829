"""Builds the `Components` message, from which a client draws 1882."""

from collections.abc import Iterator

from roundhouse_kernel.messages import Words
from roundhouse_operations.rules import component_notes
from roundhouse_proto.rail.v1 import components_pb2 as pb
from roundhouse_rail.board import HEXES, TILE_COUNTS, Hex, Tile, tile_face
from roundhouse_rail.components import (
    CORPORATION_COLOURS,
    CORPORATIONS,
    PHASES,
    PRIVATES,
    TRAINS,
    CorporationSpec,
)
from roundhouse_rail.geometry import Curve, between, stop_centres, to_stop
from roundhouse_rail.layout import token_owner
from roundhouse_rail.routes.pieces import fitting_tiles
from roundhouse_rail.stock_market import CELLS
from roundhouse_rail.upgrades import cities_after_upgrade, replacements


def components() -> pb.Components:
    return pb.Components(
        hexes=map(_hex, HEXES.values()),
        tiles=[
            pb.PrintedTile(id=tile, copies=copies, face=_face(tile_face(tile, 0)))
            for tile, copies in TILE_COUNTS.items()
        ],
        market=[pb.PrintedCell(cell=cell.message(), zone=cell.zone or "") for cell in CELLS.values()],
        charters=map(_corporation, CORPORATIONS.values()),
        privates=[
            pb.PrintedPrivate(**private._asdict(), notes=map(_note, component_notes.private_notes(private)))
            for private in PRIVATES.values()
        ],
        trains=[pb.PrintedTrain(**train._asdict()) for train in TRAINS.values()],
        phases=[pb.PrintedPhase(**phase._asdict()) for phase in PHASES.values()],
        zones=[pb.Legend(id=zone, note=_note(words)) for zone, words in component_notes.ZONES.items()],
        map_key=[
            pb.Legend(id=id, note=_note(words), hexes=hexes)
            for id, (words, hexes) in component_notes.MAP_KEY.items()
        ],
    )


def _note(words: Words) -> pb.Note:
    return pb.Note(text=words.english(), phrase=words.phrase())


def _corporation(spec: CorporationSpec) -> pb.PrintedCharter:
    return pb.PrintedCharter(
        **spec._asdict(),
        colour=CORPORATION_COLOURS[spec.id],
        token_owner=token_owner(spec.id),
        notes=map(_note, component_notes.CORPORATION_NOTES.get(spec.id, ())),
    )


def _hex(place: Hex) -> pb.PrintedHex:
    return pb.PrintedHex(
        id=place.id,
        name=place.name,
        row=place.row,
        column=place.column,
        neighbours=[neighbour or "" for neighbour in place.neighbours],
        open_edges=sorted(place.open_edges),
        rivers=place.rivers,
        terrain_cost=place.terrain_cost,
        nwr=place.nwr,
        face=_face(place.printed),
        lays=list(fitting_tiles(place)),
        token_moves=_token_moves(place),
    )


def _token_moves(place: Hex) -> Iterator[pb.TokenMove]:
    if sum(stop.kind == "city" for stop in place.printed.stops) < 2:
        return
    for lay, old in {"": place.printed, **fitting_tiles(place)}.items():
        for tile, rotation, new in replacements(place.id, old):
            cities = cities_after_upgrade(old, new)
            if cities and cities != tuple(range(len(cities))):
                yield pb.TokenMove(from_lay=lay, to_lay=f"{tile}/{rotation}", cities=cities)


def _face(face: Tile) -> pb.PrintedFace:
    return pb.PrintedFace(
        colour=face.colour,
        label=face.label or "",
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
