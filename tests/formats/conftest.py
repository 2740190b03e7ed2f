import shutil
import subprocess

import pytest

from annotate.formats import limits


@pytest.fixture(scope="session")
def save(tmp_path_factory):
    """Writes text or bytes to a file of the given name, and returns its path."""
    folder = tmp_path_factory.mktemp("formats")

    def write(name, content):
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def small_blocks(monkeypatch):
    """A small file then crosses as many block boundaries as a large one."""
    monkeypatch.setattr(limits, "BLOCK", 128)


@pytest.fixture(scope="session")
def libreoffice(tmp_path_factory):
    """Opens files in LibreOffice and saves them in the given format."""
    program = shutil.which("soffice")
    if program is None:
        pytest.skip("LibreOffice (soffice) is not installed")
    profile = tmp_path_factory.mktemp("profile")

    def resave(paths, extension):
        folder = tmp_path_factory.mktemp("resaved")
        target = "csv:Text - txt - csv (StarCalc):44,34,76" if extension == "csv" else extension
        command = [program, f"-env:UserInstallation={profile.as_uri()}", "--headless", "--convert-to", target]
        subprocess.run([*command, "--outdir", folder, *paths], check=True, capture_output=True, timeout=120)
        return [folder / f"{path.stem}.{extension}" for path in paths]

    return resave
