"""The ids of the components that change the rules."""

from roundhouse_civilization.rules import components

WITH_EFFECTS = [
    *components.FOCUS_CARDS,
    *components.LEADERS,
    *components.SPECIAL_CARDS,
    *components.WONDERS,
    *components.CITY_STATES,
    *components.DIPLOMACY_CARDS,
    *components.DISTRICTS,
]
