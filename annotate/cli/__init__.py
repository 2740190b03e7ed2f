"""The command line: parse, call, print."""

import gc
import sys


def main() -> None:
    # Loading libraries makes many objects and no garbage, and collecting meanwhile is a tenth of a short command.
    gc.set_threshold(200_000)
    from annotate.cli.app import run

    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)
