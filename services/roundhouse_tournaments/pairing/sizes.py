"""How a field divides into tables."""

from dataclasses import dataclass

from roundhouse_kernel.messages import Refusal


@dataclass(frozen=True)
class TableSize:
    """The size that the organiser wants, and the fewest and most seats that the title allows."""

    wanted: int
    fewest: int
    most: int

    def split(self, field: int) -> list[int]:
        """Return table sizes that seat everyone and deviate least from the wanted size, closest first.

        If larger and smaller tables deviate equally, the larger ones win: 10 is 5 + 5.
        """
        full = field // self.wanted
        splits = [evenly(field, tables) for tables in (full, full + 1) if tables]
        legal = [sizes for sizes in splits if self.fewest <= min(sizes) and max(sizes) <= self.most]
        if not legal:
            raise Refusal(
                "field_cannot_be_seated",
                "A field of {field} cannot sit at tables of {fewest} to {most}.",
                field=field,
                fewest=self.fewest,
                most=self.most,
            )
        best = min(
            legal, key=lambda sizes: (max(map(self._deviation, sizes)), sum(map(self._deviation, sizes)))
        )
        return sorted(best, key=self._deviation)

    def split_games(self, group: int, games: int) -> list[int]:
        """Return table sizes at which each of a group plays so many games. No table outnumbers the group."""
        try:
            return TableSize(min(self.wanted, group), self.fewest, min(self.most, group)).split(group * games)
        except Refusal:
            raise Refusal(
                "field_cannot_be_seated",
                "A field of {field} cannot sit at tables of {fewest} to {most}.",
                field=group,
                fewest=self.fewest,
                most=self.most,
            ) from None

    def _deviation(self, size: int) -> int:
        return abs(size - self.wanted)


def evenly(field: int, parts: int) -> list[int]:
    size, larger = divmod(field, parts)
    return [size] * (parts - larger) + [size + 1] * larger
