"""The diary of a brain that release 1.0 raised cannot start at its birth."""

from learner.methods.base import Arrays
from learner.methods.discovery import diary

ORIGIN = "origin."


class Diary(diary.Diary):
    def __init__(self, size: int, capacity: int) -> None:
        super().__init__(size, capacity)
        self.origin: Arrays = {}
        """What the brain knew when the diary began."""

    def close(self) -> None:
        super().close()
        self.origin = {}

    def footprint(self) -> int:
        return super().footprint() + sum(array.nbytes for array in self.origin.values())

    def dump(self) -> Arrays:
        return {**super().dump(), **{ORIGIN + name: array for name, array in self.origin.items()}}

    def load(self, arrays: Arrays) -> None:
        super().load(arrays)
        self.origin = {name.removeprefix(ORIGIN): array for name, array in arrays.items() if name.startswith(ORIGIN)}
