"""The `outplay` command, which is the same code as the Rust binary."""

import signal
import sys

from . import _engine


def main() -> int:
    """Runs the command on this process's arguments, and gives its exit status."""
    # Python's handler would only take note of Ctrl-C, as no Python code runs until the end.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _engine.command(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
