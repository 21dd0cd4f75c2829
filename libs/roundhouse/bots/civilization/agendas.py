"""Weights the agendas, so that the bot pursues the nearer agenda of each unclaimed victory card."""

from collections import defaultdict

from roundhouse_civilization.rules.components import ERAS, WONDERS, Wonder
from roundhouse_proto.civilization.v1.view_pb2 import Player, Progress, View

_WONDER_TYPES = {
    "paranoid": "military",
    "money_grubber": "economy",
    "aesthetic": "culture",
    "scholarly": "science",
}
WONDER_AGENDAS = (*_WONDER_TYPES, "diversified", "progressive", "prolific")
_ROUNDS_PER_STEP = {
    "populous": 7,
    "preservationist": 9,
    "warmonger": 5,
    "civilized": 4,
    "explorer": 1.6,
    "defensive": 1.6,
    "devastating": 1.5,
    "technophile": 8,
    "provincial": 8,
    "industrious": 4,
    "expansionist": 5,
    "diplomatic": 5,
    "hoarder": 4,
    **dict.fromkeys(WONDER_AGENDAS, 9),
}
"""Rounds to raise an agenda's count by one. The estimates only have to rank the agendas of one card."""
_UNREACHABLE_ROUNDS = 200


def agenda_weights(view: View, player: Player) -> defaultdict[str, float]:
    """A weight for each agenda: 1 for a card's nearer one, less for the other, 0 if the card is claimed."""
    rounds: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for progress in player.progress:
        if progress.agenda in _ROUNDS_PER_STEP and progress.card not in player.claims:
            rounds[progress.card][progress.agenda] = _rounds_to_go(view, player, progress)
    weights: defaultdict[str, float] = defaultdict(float)
    for agendas in rounds.values():
        nearest = min(agendas.values())
        weights.update(
            {agenda: 1 if far == nearest else 0.7 * nearest / far for agenda, far in agendas.items()}
        )
    return weights


def advances(agenda: str, wonder: Wonder, held: list[Wonder]) -> bool:
    """Whether one more wonder would count towards an agenda."""
    match agenda:
        case "diversified":
            return all(other.type != wonder.type for other in held)
        case "progressive":
            return all(other.era != wonder.era for other in held)
        case "prolific":
            return not held or any(other.era == wonder.era for other in held)
    return _WONDER_TYPES[agenda] == wonder.type


def _rounds_to_go(view: View, player: Player, progress: Progress) -> float:
    if progress.agenda in WONDER_AGENDAS and not _still_offered(view, player, progress.agenda):
        return _UNREACHABLE_ROUNDS
    return max(1, progress.needed - progress.count) * _ROUNDS_PER_STEP[progress.agenda]


def _still_offered(view: View, player: Player, agenda: str) -> bool:
    """Whether a useful wonder can still come up. The decks run from ancient to modern, and then run out."""
    held = [WONDERS[id] for id in player.wonders]
    offered = [WONDERS[offer.wonder] for offer in view.on_offer]
    if agenda == "progressive":
        earliest = min((ERAS.index(wonder.era) for wonder in offered), default=len(ERAS))
        return {wonder.era for wonder in held}.issuperset(ERAS[:earliest])
    return any(agenda == "prolific" or advances(agenda, wonder, held) for wonder in offered)
