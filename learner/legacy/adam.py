"""Adam, by Kingma and Ba: gradient descent in which each weight's step is scaled by its own recent gradients."""

from dataclasses import dataclass

import numpy as np

from learner.legacy.graph import Floats

MOMENTUM, SMOOTHING = 0.9, 0.995
FLOOR = 1e-12
"""Added to squares, so that nothing is divided by zero."""


@dataclass
class Adam:
    mean: Floats
    square: Floats
    """Running averages of each weight's gradient, and of its square."""
    steps: int = 0

    def step(self, weights: Floats, gradient: Floats, rate: float) -> None:
        self.steps += 1
        self.mean += (1 - MOMENTUM) * (gradient - self.mean)
        self.square += (1 - SMOOTHING) * (gradient * gradient + FLOOR - self.square)
        # The mean of a unit that never fires would decay into denormal numbers, on which processors are slow.
        self.mean[np.abs(self.mean) < FLOOR] = 0
        unbiased = (1 - SMOOTHING**self.steps) ** 0.5 / (1 - MOMENTUM**self.steps)
        weights -= rate * unbiased * self.mean / np.sqrt(self.square)
