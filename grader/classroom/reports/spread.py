"""How a class's scores on one quiz are spread."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

BANDS = 10
_DECIMALS = 6  # so that 0.7, stored a hair under, is in the band that starts at 70%


@dataclass(frozen=True)
class Spread:
    """Scores are shares of the maximum, from 0 to 1."""

    students: int
    mean: float
    median: float
    standard_deviation: float
    lowest: float
    highest: float
    bands: list[int]  # students in each tenth, from the bottom; the last includes full marks


def of(shares: Sequence[float]) -> Spread | None:
    if not shares:
        return None
    counts = Counter(min(int(round(share * BANDS, _DECIMALS)), BANDS - 1) for share in shares)
    return Spread(
        students=len(shares),
        mean=statistics.fmean(shares),
        median=statistics.median(shares),
        standard_deviation=statistics.pstdev(shares),
        lowest=min(shares),
        highest=max(shares),
        bands=[counts[band] for band in range(BANDS)],
    )
