"""Works out which squares are alike, from nothing but the believed shapes. It knows of no rows, turns or mirrors."""

from functools import lru_cache
from typing import TypeAlias

from learner.games.board import Squares, set_of, squares_in

Symmetry: TypeAlias = tuple[int, ...]
"""Where each square goes, in a renumbering that turns every shape into a shape: an automorphism of the hypergraph."""

MOST_SYMMETRIES = 32
MOST_STEPS = 2000


@lru_cache(maxsize=16)
def symmetries(size: int, shapes: frozenset[Squares]) -> list[Symmetry]:
    """All of them, by backtracking. If there are too many, as when it knows few shapes, only the identity."""
    through = [{shape for shape in shapes if shape >> square & 1} for square in range(size)]
    shared = [[len(one & other) for other in through] for one in through]
    profiles = [sorted(row) for row in shared]
    found: list[Symmetry] = []
    unfinished: list[Symmetry] = [()]
    for _ in range(MOST_STEPS):
        images = unfinished.pop()
        if (square := len(images)) < size:
            # A square can only go where it shares as many shapes with each of the others as it did before.
            unfinished += [
                (*images, image)
                for image in range(size)
                if image not in images
                and profiles[image] == profiles[square]
                and [shared[image][other] for other in images] == shared[square][:square]
            ]
        elif all(set_of(images[square] for square in squares_in(shape)) in shapes for shape in shapes):
            found.append(images)
        if len(found) > MOST_SYMMETRIES:
            break
        if not unfinished:
            return found
    return [tuple(range(size))]
