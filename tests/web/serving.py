"""A real `annotate serve` process on the loopback address, and a light client for it."""

import http.client
import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from annotate.web.links import link


class Served:
    """The process starts at once, so that several load side by side; `with` waits until it listens."""

    def __init__(self, location, *options):
        self._command = [sys.executable, "-m", "annotate", "serve", "--db", str(location), *options]
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name, "log")
        self.port = 0
        self._start()

    def _start(self):
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [*self._command, "--port", str(self.port)], stdout=log, stderr=log
            )

    def __enter__(self):
        while not (found := re.search(r"http://127\.0\.0\.1:(\d+)\s", self.log)):
            assert self.process.poll() is None, self.log
            time.sleep(0.02)
        self.url, self.port = found[0].strip(), int(found[1])
        return self

    def __exit__(self, *error):
        self.process.terminate()
        self.process.wait()
        self._folder.cleanup()

    @property
    def log(self):
        return self._log.read_text(encoding="utf-8")

    def link(self, token):
        return link(self.url, token)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self._start()
        self.__enter__()


class Caller:
    """Sends what the page sends, over one connection."""

    def __init__(self, server, token):
        self._connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=120)
        self._headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        self._edition = ""

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._connection.close()

    def __call__(self, name, **fields):
        body = json.dumps(fields | {"edition": self._edition}).encode()
        self._connection.request("POST", f"/api/{name}", body, self._headers)
        response = self._connection.getresponse()
        content = response.read()
        assert response.status == 200, (response.status, content)
        answer = json.loads(content)
        self._edition = answer.get("briefing", {}).get("edition", self._edition)
        return answer
