"""Real databases for every test: a SQLite file, and a throw-away PostgreSQL server."""

import pytest

import annotate
from tests.postgres import Server, unavailable


@pytest.fixture(autouse=True)
def _no_default_database(monkeypatch):
    monkeypatch.delenv("ANNOTATE_DB", raising=False)


@pytest.fixture(scope="session")
def postgres():
    if not Server.programs():
        unavailable("PostgreSQL's initdb was not found")
    with Server(durable=False) as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def location(request, tmp_path):
    """The path or URL of a database that holds nothing yet."""
    if request.param == "sqlite":
        return str(tmp_path / "annotate.db")
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def project(location):
    with annotate.open(location) as opened:
        yield opened
