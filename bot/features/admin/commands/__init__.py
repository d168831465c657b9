"""`/ttt admin`, `/ttt selfplay` and `/ttt forget-me`."""
