"""How 18xx.games draws the set-up from a seed."""

from itertools import count

from roundhouse_rail.components import BONUS_SHARES, REBELLION_TRAINS


def drawn(seed: int) -> tuple[str, str]:
    """The rebellion's train and the corporation of the Trestle Bridge's share, as this seed draws them."""
    first = _next(seed)
    return REBELLION_TRAINS[first % len(REBELLION_TRAINS)], BONUS_SHARES[_next(first) % len(BONUS_SHARES)]


def seed_for(rebellion_train: str, bonus_share: str) -> int:
    return next(seed for seed in count() if drawn(seed) == (rebellion_train, bonus_share))


def _next(value: int) -> int:
    return (1103515245 * value + 12345) % 2**31
