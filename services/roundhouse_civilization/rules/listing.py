"""Civilization's entry in the registry of titles. Every part loads it, so it imports none of the rules."""

from roundhouse_kernel.messages import Words
from roundhouse_kernel.titles import Listing, Option

LISTING = Listing(
    id="civilization",
    name="Civilization: A New Dawn",
    designer="James Kniffen and Tony Fanchi",
    summary=Words(
        "civ.summary",
        "Explore the map, found cities, raise wonders and outgrow your rivals, one focus card at a time. "
        "With Terra Incognita.",
    ),
    players=range(2, 6),
    family="civilization",
    service="civilization",
    options=(
        Option(
            "map",
            "choice",
            Words("civ.option.map", "Map"),
            values=(
                ("placed", Words("civ.option.map_placed", "Players place forts and capitals")),
                ("ready_made", Words("civ.option.map_ready_made", "Ready-made: play starts at once")),
            ),
        ),
        Option(
            "explore_from",
            "choice",
            Words("civ.option.explore", "Exploring"),
            values=(
                ("capital_tile", Words("civ.option.explore_capital", "From capital tiles, as in the rules")),
                ("any_edge", Words("civ.option.explore_edge", "From any edge of the map")),
            ),
        ),
        Option(
            "round_limit",
            "number",
            Words("civ.option.rounds", "Last round"),
            Words("civ.option.rounds_hint", "Leave it empty to play until somebody wins."),
            most=1000,
        ),
        Option("leaders", "structured", Words("civ.option.leaders", "Each seat's leader"), fixes_a_draw=True),
        Option(
            "scenario",
            "structured",
            Words("civ.option.scenario", "A position to start from"),
            fixes_a_draw=True,
            holds_secrets=True,
        ),
    ),
)
