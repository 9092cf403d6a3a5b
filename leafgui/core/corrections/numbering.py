"""Numbers in reading order, which a leaf keeps through every correction."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from leafgui.core.geometry.region import Region


@dataclass(frozen=True)
class Numbering:
    """For each number from 1, the leaf that has it, or that had it last."""

    holders: tuple[Region, ...] = ()

    def after(self, leaves: Sequence[Region]) -> "Numbering":
        """Once a correction has left these leaves.

        A changed leaf takes the number of the lost one that it overlaps most. Any other gets a
        number that was never used, so a removed leaf leaves a gap.
        """
        present, known = set(leaves), set(self.holders)
        new = dict.fromkeys(leaf for leaf in leaves if leaf not in known)
        lost = {place: old for place, old in enumerate(self.holders) if old not in present}
        claims = [(old.overlap_px(leaf), at, leaf) for at, old in lost.items() for leaf in new]
        holders = list(self.holders)
        for overlap_px, place, leaf in sorted(claims, key=lambda claim: -claim[0]):
            if overlap_px and place in lost and leaf in new:
                holders[place] = leaf
                del lost[place], new[leaf]
        return Numbering((*holders, *in_reading_order(new)))

    def numbers_of(self, leaves: Iterable[Region]) -> tuple[int, ...]:
        numbers = {leaf: number for number, leaf in enumerate(self.holders, 1)}
        return tuple(numbers[leaf] for leaf in leaves)


def in_reading_order(regions: Iterable[Region]) -> list[Region]:
    """Row by row from the top, and each row from the left."""
    rows: list[list[Region]] = []
    for region in sorted(regions, key=_middle_y):
        if rows and _are_level(rows[-1][0], region):
            rows[-1].append(region)
        else:
            rows.append([region])
    return [region for row in rows for region in sorted(row, key=_middle_x)]


def _are_level(one: Region, other: Region) -> bool:
    """Whether the middle of either lies beside the other."""
    return 2 * abs(_middle_y(one) - _middle_y(other)) < max(one.bbox[3], other.bbox[3])


def _middle_x(region: Region) -> float:
    return region.x + region.bbox[2] / 2


def _middle_y(region: Region) -> float:
    return region.y + region.bbox[3] / 2
