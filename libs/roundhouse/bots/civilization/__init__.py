"""The standard bot's strategy for Civilization: each listed move is scored by how it serves the agendas."""

from roundhouse.bots.civilization import armies, caravans, focus, industry, territory
from roundhouse.bots.civilization.position import CivPosition, Scorer
from roundhouse.view import View
from roundhouse_proto.civilization.v1.moves_pb2 import Done, PickOption, PickSpace

_DECLINED_STEPS = (
    "add_water",
    "garrison",
    "inspect_tiles",
    "lure_barbarian",
    "renegotiate",
    "renounce_pact",
    "slide_token",
    "swap_cards",
    "swap_resource",
)
"""The bot declines these optional steps, because using them well takes more foresight than it has."""


def _travel(position: CivPosition, move: PickSpace | PickOption) -> float:
    travel = armies.travel if position.task.figure.kind == "army" else caravans.travel
    return travel(position, move)


_SCORERS: dict[str, Scorer] = {
    **dict.fromkeys(_DECLINED_STEPS, lambda position, move: -1),
    **armies.SCORERS,
    **caravans.SCORERS,
    **focus.SCORERS,
    **industry.SCORERS,
    **territory.SCORERS,
    "travel": _travel,
}
"""The scorer for each step, by the step's stored name. The bot accepts any optional step not listed."""


def scores(view: View) -> list[float]:
    """A score for each listed move. Declining scores 0."""
    position = CivPosition(view.state)
    scorer = _SCORERS.get(position.task.step, lambda position, move: 1)
    return [0 if isinstance(move.message, Done) else scorer(position, move.message) for move in view.moves]
