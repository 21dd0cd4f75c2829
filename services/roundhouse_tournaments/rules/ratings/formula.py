"""The rating update: Weng and Lin's Bradley-Terry model with full pairing, with OpenSkill's constants.

Ratings are worked out from the stored places, so any change here would change published ratings, even a
change to the order of the operations. That is why no library does the arithmetic. A new formula must apply
only to the games that are rated after it.
"""

import math
from collections.abc import Sequence

from roundhouse_proto.ratings.v1.ratings_pb2 import Rating

BETA = 25 / 6
"""How much a performance varies from game to game."""
TAU = 25 / 300
"""The uncertainty that each game adds, so that a rating never freezes."""
KAPPA = 0.0001
"""The least share of its variance that a rating keeps in one game."""


def _rating(mu: float, sigma: float) -> Rating:
    return Rating(ordinal=mu - 3 * sigma, mu=mu, sigma=sigma)


NEW_RATING = _rating(25, 25 / 3)


def updated(before: Sequence[Rating], places: Sequence[int]) -> list[Rating]:
    """Each player's rating after a game, in the order given."""
    sigmas = [math.sqrt(rating.sigma * rating.sigma + TAU * TAU) for rating in before]
    best_first = sorted(range(len(before)), key=places.__getitem__)
    after = []
    for player, sigma in enumerate(sigmas):
        gain = certainty = 0.0
        for rival in best_first:
            if rival == player:
                continue
            spread = math.sqrt(sigma**2 + sigmas[rival] ** 2 + 2 * BETA**2)
            expected = 1 / (1 + math.exp((before[rival].mu - before[player].mu) / spread))
            outcome = 0.5 if places[player] == places[rival] else float(places[player] < places[rival])
            step = sigma**2 / spread
            gain += step * (outcome - expected)
            certainty += math.sqrt(sigma**2) / spread * step / spread * expected * (1 - expected)
        after.append(_rating(before[player].mu + gain, sigma * math.sqrt(max(1 - certainty, KAPPA))))
    return after
