"""The command line: parse, call, print."""

import gc
import sys


class _WithoutPandas:
    """PyArrow imports pandas wherever it is installed. That takes half a second, and no command needs it."""

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name=name)


def main() -> None:
    # Loading libraries makes many objects and no garbage, so collecting meanwhile only slows the start.
    gc.set_threshold(200_000)
    sys.meta_path.insert(0, _WithoutPandas())
    from annotate.cli.app import run

    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)
