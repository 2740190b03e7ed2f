import json
import shlex
from typing import NamedTuple

import pytest

from annotate.cli.app import run


class Ran(NamedTuple):
    status: int
    out: str
    err: str


class Shell:
    """Runs commands in this process, in a folder of the test's own."""

    def __init__(self, capture):
        self._capture = capture

    def __call__(self, line, status=0):
        ran = Ran(run(shlex.split(line)), *self._capture.readouterr())
        assert ran.status == status, ran
        return ran

    def json(self, line, status=0):
        return json.loads(self(f"{line} --format json", status).out, parse_constant=pytest.fail)


@pytest.fixture
def shell(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Shell(capsys)
