"""Where `ttt` starts. The imports take half a second, and Ctrl-C during them should print no traceback."""

import os
import sys


def main() -> None:
    # numpy would start a thread for every core of the host, in each process, and none of them would help.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        from bot.terminal import app

        app.main()
    except KeyboardInterrupt:
        sys.exit(130)
