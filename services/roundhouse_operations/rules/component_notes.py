"""The rule reminders that a client shows beside privates, corporations, the market and the map."""

from collections.abc import Callable, Iterator

from roundhouse_kernel.messages import Term, Words
from roundhouse_rail import abilities
from roundhouse_rail.board import Hex
from roundhouse_rail.components import Charter, Private
from roundhouse_rail.spec import Legend, Spec

ZONES = {
    "par": Words("note.zone_par", "A corporation can be founded at this price."),
    "yellow": Words("note.zone_yellow", "Its shares do not count towards the certificate limit."),
    "orange": Words(
        "note.zone_orange",
        "Its shares do not count towards the certificate limit, and a player may hold more than 60%.",
    ),
    "brown": Words(
        "note.zone_brown",
        "Its shares do not count towards the certificate limit. A player may hold more than 60%, "
        "and buy several in one turn.",
    ),
    "end": Words("note.zone_end", "A price that gets here ends the game with the current round."),
}


def map_key(spec: Spec) -> Iterator[Legend]:
    def where(holds: Callable[[Hex], object]) -> list[str]:
        return [id for id, hex in spec.board.hexes.items() if holds(hex)]

    if where(lambda hex: any(hex.rivers)):
        yield Legend(
            "river",
            Words("note.map_river", "The tile that makes track meet across a river pays the river's price."),
        )
    late = next((phase.id for phase in spec.phases.values() if phase.late), "")
    marks = (
        (
            "terrain",
            Words("note.map_terrain", "The next tile on this hex costs the price shown."),
            where(lambda hex: hex.printed.terrain_cost),
        ),
        (
            "impassable",
            Words("note.map_impassable", "No track may cross this side."),
            where(lambda hex: hex.impassable),
        ),
        (
            "bypass",
            Words(
                "note.map_bypass",
                "A train calls at the city or takes the bypass, which earns nothing, "
                "is no stop and is never blocked.",
            ),
            list(spec.board.bypass_hexes),
        ),
        (
            "offboard",
            Words(
                "note.map_offboard",
                "A route can only end here. From phase {phase} it pays the higher revenue.",
                phase=late,
            )
            if late
            else Words("note.map_end_only", "A route can only end here."),
            where(lambda hex: any(stop.kind == "offboard" for stop in hex.printed.stops)),
        ),
        (
            "diesel",
            Words("note.map_diesel", "The last revenue shown is what a diesel earns here."),
            where(lambda hex: any(stop.diesel_revenue for stop in hex.printed.stops)),
        ),
        (
            "area",
            Words("note.map_area", "Two hexes of one area are one place, which a route touches only once."),
            where(lambda hex: hex.area),
        ),
    )
    yield from (Legend(id, note, hexes) for id, note, hexes in marks if hexes)
    yield from spec.legends


def charter_notes(charter: Charter) -> Iterator[Words]:
    yield from charter.notes
    if charter.reserves_hex and charter.home:
        yield Words(
            "note.charter_reserves_hex",
            "Until it has placed its home, {hex} takes no other station.",
            hex=charter.home,
        )


def private_notes(spec: Spec, private: Private) -> Iterator[Words]:
    yield from private.notes
    if power := _ability_note(private.ability):
        yield power
    if private.blocks:
        yield Words(
            "note.private_blocks",
            "While a player owns it, no tile goes on {hex}.",
            hex=", ".join(private.blocks),
        )
    first_sale = next((phase.id for phase in spec.phases.values() if phase.privates_for_sale), None)
    if private.for_sale and first_sale:
        yield Words(
            "note.private_for_sale",
            "From phase {phase}, a corporation may buy it from a player for ${lowest} to ${highest}.",
            phase=first_sale,
            lowest=private.lowest_price,
            highest=private.highest_price,
        )
    else:
        yield Words("note.private_not_for_sale", "No corporation may buy it.")
    if private.least_players:
        yield Words(
            "note.private_least_players",
            "It is in the game with {players} players or more.",
            players=private.least_players,
        )
    if isinstance(private.ability, abilities.StaysOpen):
        yield Words(
            "note.private_stays_open",
            "If a player owns it when phase {phase} begins, it stays open and pays ${income}. If not, "
            "it closes.",
            phase=private.closes_in,
            income=private.ability.income,
        )
    elif private.closes_in:
        yield Words("note.private_closes", "It closes when phase {phase} begins.", phase=private.closes_in)


def _ability_note(ability: abilities.Ability | None) -> Words | None:
    match ability:
        case abilities.BonusShare(among=[corporation]):
            return Words(
                "note.private_share", "Its first buyer gets 10% of {corporation}.", corporation=corporation
            )
        case abilities.BonusShare():
            return Words(
                "note.private_drawn_share",
                "It comes with a 10% share of a corporation that is drawn at set-up.",
            )
        case abilities.Presidency(corporation=corporation):
            return Words(
                "note.private_presidency",
                "It comes with the president's certificate of {corporation}, "
                "and its buyer sets that par price. "
                "It closes when {corporation} buys a train.",
                corporation=corporation,
            )
        case abilities.Exchange(corporation=corporation, from_pool=True):
            return Words(
                "note.private_exchange",
                "At any moment, a player who owns it may close it for 10% of {corporation}, "
                "from the IPO or the pool.",
                corporation=corporation,
            )
        case abilities.Exchange(corporation=corporation):
            return Words(
                "note.private_exchange_ipo",
                "At any moment, a player who owns it may close it for 10% of {corporation} from the IPO.",
                corporation=corporation,
            )
        case abilities.FreeTerrain(terrain=terrain):
            return Words(
                "note.private_free_terrain",
                "A corporation that owns it builds for nothing where the only terrain is {terrain}.",
                terrain=Term(f"terrain.{terrain}", terrain),
            )
        case abilities.TileGrant():
            return _tile_note(ability, ", ".join(ability.hexes))
    return None


def _tile_note(grant: abilities.TileGrant, hexes: str) -> Words | None:
    match grant:
        case abilities.ExtraTile():
            return Words(
                "note.private_extra_tile",
                "Once, at any point of its turn, a corporation that owns it may lay an extra "
                "tile on {hexes}, with no connection.",
                hexes=hexes,
            )
        case abilities.TileAndStation():
            return Words(
                "note.private_tile_and_station",
                "Once, as its track, a corporation that owns it may lay a tile on {hexes} with "
                "no connection, "
                "and then put a station there for nothing.",
                hexes=hexes,
            )
        case abilities.PlayerTile():
            return Words(
                "note.private_player_tile",
                "Once, a player who owns it may lay tile {tiles} on one of {hexes}, for nothing: "
                "in a stock round, "
                "before a corporation has acted, or in the track step of their own.",
                tiles=", ".join(grant.tiles),
                hexes=hexes,
            )
        case abilities.SellerTile():
            return Words(
                "note.private_seller_tile",
                "A player who sells it to a corporation may at once lay a tile on {hexes}, for nothing.",
                hexes=hexes,
            )
    return None
