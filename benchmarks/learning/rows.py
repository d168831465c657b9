"""The rows of the benchmark's table."""

from collections.abc import Sequence
from math import inf
from statistics import median
from typing import NamedTuple


class Row(NamedTuple):
    measure: str
    figure: str
    target: str = ""


def spread(counts: Sequence[int | None], limit: int = 0) -> str:
    """The median and the range. None stands for a seed that had not got there after `limit` games."""
    ranked = sorted(inf if count is None else count for count in counts)
    middle, least, most = (
        f"over {limit:,}" if count == inf else f"{count:,.0f}" for count in (median(ranked), ranked[0], ranked[-1])
    )
    return middle if least == most else f"{middle} ({least} to {most})"
