"""The rule reminders that a client shows beside privates, corporations, the market and the map."""

from collections.abc import Iterator

from roundhouse_kernel.messages import Words
from roundhouse_rail.board import (
    FISHING_EXIT,
    HEXES,
    HUDSON_BAY,
    HUDSON_BAY_BONUS,
    HUDSON_BAY_PARTNERS,
    NWR_BONUS,
    NWR_TARGETS,
)
from roundhouse_rail.components import TRESTLE_BRIDGE_INCOME, Private

_PRIVATE_NOTES = {
    "SC": [
        Words(
            "note.private_sc",
            "Only the player who owns it can found SC. It pays for half of the president's certificate, "
            "and closes in doing so.",
        )
    ],
    "NWR": [
        Words(
            "note.private_nwr",
            "Once in the game, a corporation that owns it may move a station from outside the rebellion's "
            "area to one of {hexes}, and then lay or upgrade an extra tile there. "
            "A home station that moves leaves a neutral token behind.",
            hexes=", ".join(NWR_TARGETS),
        )
    ],
    "TB": [
        Words(
            "note.private_tb_rivers",
            "Whenever track is joined across a river, the bank pays its owner ${amount}.",
            amount=TRESTLE_BRIDGE_INCOME,
        ),
        Words("note.private_tb_share", "It comes with a 10% share of a corporation that is drawn at set-up."),
    ],
    "CP": [
        Words(
            "note.private_cp",
            "It comes with the president's certificate of CPR, and its buyer sets that par price. "
            "It closes when CPR buys a train.",
        )
    ],
}

CORPORATION_NOTES = {
    "CN": [
        Words(
            "note.charter_cn",
            "It has no tokens of its own: every neutral token is its station. "
            "It can be founded only while one is on the map.",
        )
    ],
    "SC": [
        Words(
            "note.charter_sc_home",
            "Only the owner of the Saskatchewan Central private can found it, and chooses its home at once: "
            "any city with room, or the place of a neutral token.",
        ),
        Words(
            "note.charter_sc_train",
            "If the bank's next train is a 3, 4, 5 or 6 when it is founded, the bank gets one more of those.",
        ),
    ],
}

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

MAP_KEY = {
    "river": (
        Words("note.map_river", "The tile that makes track meet across a river pays the river's price."),
        [],
    ),
    "terrain": (
        Words("note.map_terrain", "The first tile on this hex costs the price shown."),
        [id for id, hex in HEXES.items() if hex.terrain_cost],
    ),
    "rebellion": (
        Words(
            "note.map_rebellion",
            "A yellow tile laid here earns the corporation ${bonus}. The first 3, 4, 5 or 6-train, as drawn "
            "at set-up, sets off the rebellion, which removes every yellow tile from this area.",
            bonus=NWR_BONUS,
        ),
        [id for id, hex in HEXES.items() if hex.nwr],
    ),
    "neutral": (
        Words(
            "note.map_neutral", "A neutral token takes up a slot but blocks no train. It is a station of CN."
        ),
        [],
    ),
    "offboard": (
        Words("note.map_offboard", "A route can only end here. From phase 5 it pays the higher revenue."),
        [id for id, hex in HEXES.items() if any(stop.kind == "offboard" for stop in hex.printed.stops)],
    ),
    "fishing_exit": (
        Words("note.map_fishing_exit", "The fishing exit does not count towards a train's length."),
        [FISHING_EXIT],
    ),
    "hudson_bay": (
        Words(
            "note.map_hudson_bay",
            "A route between Hudson Bay and {first} or {second} earns ${bonus} more.",
            first=HEXES[HUDSON_BAY_PARTNERS[0]].name,
            second=HEXES[HUDSON_BAY_PARTNERS[1]].name,
            bonus=HUDSON_BAY_BONUS,
        ),
        [HUDSON_BAY, *HUDSON_BAY_PARTNERS],
    ),
}


def private_notes(private: Private) -> Iterator[Words]:
    yield from _PRIVATE_NOTES.get(private.id, ())
    if private.blocks:
        yield Words("note.private_blocks", "While a player owns it, {hex} takes no tile.", hex=private.blocks)
    if private.for_corporations:
        yield Words(
            "note.private_for_sale",
            "From phase 3, a corporation may buy it from a player for ${lowest} to ${highest}.",
            lowest=private.lowest_price,
            highest=private.highest_price,
        )
    else:
        yield Words("note.private_not_for_sale", "No corporation may buy it.")
    yield Words("note.private_closes", "It closes when phase {phase} begins.", phase=private.closes_in)
