"""Where `ttt` starts. The imports take half a second, and Ctrl-C during them should print no traceback."""

import sys


def main() -> None:
    try:
        from bot.terminal import app

        app.main()
    except KeyboardInterrupt:
        sys.exit(130)
