"""The privates, corporations, trains and phases of Saltmere."""

from roundhouse_rail.abilities import Exchange, ExtraTile, FreeTerrain
from roundhouse_rail.components import GREEN, YELLOW, Charter, Phase, Private, Train, by_id

PRIVATES = by_id(
    Private("DY", "Dyke Builders", 20, 5, FreeTerrain("water"), closes_in="Express"),
    Private("PN", "Pans Tramway", 40, 10, ExtraTile(("E5",), ("4", "58")), ("E5",), closes_in="Express"),
    Private("PB", "Packet Boat", 60, 15, Exchange("KB"), closes_in="Express"),
)
CORPORATIONS = by_id(
    Charter("GH", "Gullhaven Railway", "#1d4f9c", "B2", (0, 30)),
    Charter("KB", "Kelp Bay Railway", "#1d6b3c", "B8", (0, 30)),
    Charter("BW", "Brinewick Railway", "#b3202c", "D2", (0, 30)),
    Charter("LH", "Lantern Head Railway", "#6a3596", "D8", (0, 30, 60)),
)
TRAINS = by_id(
    Train("Pony", 60, stops=2, copies=4, rusted_by="Express"),
    Train("Mixed", 140, stops=3, copies=3, trade_in=80),
    Train("Express", 260, stops=5, copies=None),
)
PHASES = by_id(
    Phase("Pony", 3, YELLOW, operating_rounds=1),
    Phase("Mixed", 3, GREEN, operating_rounds=2, privates_for_sale=True),
    Phase("Express", 2, GREEN, operating_rounds=2, late=True),
)
