"""The terminal face: the `ttt` command."""
