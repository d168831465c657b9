"""What each command and click does: ask the core, then draw what it says."""
