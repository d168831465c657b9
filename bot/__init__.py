"""The product: one core, with Discord and the terminal as its two faces."""

import sys

from bot.former_paths import FormerPaths

__version__ = "1.1.0"

# First, so that a file left behind by an upgrade in place is not loaded instead.
sys.meta_path.insert(0, FormerPaths())
