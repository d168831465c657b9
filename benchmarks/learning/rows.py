"""The rows of the benchmark's table."""

from typing import NamedTuple


class Row(NamedTuple):
    measure: str
    figure: str
    target: str = ""
