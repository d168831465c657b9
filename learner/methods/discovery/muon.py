"""Muon, by Keller Jordan and others: gradient descent with momentum, in which each matrix's step is made orthogonal.

Every direction then moves about as far as the steepest, so what is seldom seen is still learned.
"""

import numpy as np

from learner.methods.discovery.encoding import Floats

MOMENTUM = 0.9
TINY = 1e-12


def step(weights: Floats, momentum: Floats, gradient: Floats, rate: float) -> None:
    """Changes `weights` and `momentum`, which are stacks of matrices."""
    momentum *= MOMENTUM
    momentum += gradient
    # That of a unit which never fires would decay into denormal numbers, on which processors are slow.
    momentum[np.abs(momentum) < TINY] = 0
    x = momentum / (np.linalg.norm(momentum, axis=(1, 2), keepdims=True) + TINY)
    for _ in range(4):  # Newton-Schulz iteration, which takes the singular values towards 1.
        square = x @ x.mT.copy()
        x = 3.4445 * x + (2.0315 * square @ square - 4.775 * square) @ x
    weights -= rate * x
