"""Where release 1.0 kept the hand-made features. Programs that import them from here go on working."""

from learner.legacy.stand_in import COMPLETES, NAMES, Features, Prospects, describe

__all__ = ["COMPLETES", "NAMES", "Features", "Prospects", "describe"]
