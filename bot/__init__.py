"""The product: one core, with Discord and the terminal as its two faces."""

import sys

import noughty_compat

__version__ = "1.1.0"

noughty_compat.restore(sys.modules[__name__])
