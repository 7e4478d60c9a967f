"""Runs `ogive serve` on loopback and talks to it, for the tests and the load benchmark."""

import http.client
import json
import os
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from harness import BINARY


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    text: str

    @property
    def json(self) -> Any:
        return json.loads(self.text)


class Client:
    def __init__(self, port: int) -> None:
        self.port = port

    def request(self, method: str, path: str, body: Any = None, token: str | None = None,
                headers: Mapping[str, str] | None = None) -> Reply:
        """Sends a dict as JSON, and text or bytes as they are."""
        content = json.dumps(body) if isinstance(body, dict) else body
        authorization = {"Authorization": f"Bearer {token}"} if token else {}
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)) as connection:
            connection.request(method, path, content.encode() if isinstance(content, str) else content,
                               {**authorization, **(headers or {})})
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read().decode())


class ServerProcess(Client):
    def __init__(self, command: Sequence[object], folder: Path, port: int = 0,
                 environment: Mapping[str, str] | None = None) -> None:
        """Returns once it listens. `owner_token` is None unless this start made the first one."""
        log, name = tempfile.mkstemp(".log", "server-", folder)
        self.log_path = Path(name)
        self.killed = False
        self.process = subprocess.Popen([*map(str, command), "--port", str(port), "--json"], cwd=folder,
                                        env=environment, stdout=subprocess.PIPE, stderr=log)
        os.close(log)
        assert self.process.stdout
        with self.process.stdout as output:
            line = output.readline()
        if not line:
            raise RuntimeError(f"the server ended with status {self.process.wait()}: {self.log()}")
        self.announced = json.loads(line)
        super().__init__(self.announced["port"])
        self.url: str = self.announced["url"]
        self.owner_token: str | None = self.announced["owner_token"]

    def log(self) -> str:
        return self.log_path.read_text()

    def kill(self) -> None:
        self.killed = True
        self.process.kill()
        self.process.wait()

    def stop(self) -> int:
        """Sends SIGTERM and returns the exit status."""
        self.process.terminate()
        try:
            return self.process.wait(60)
        finally:
            self.process.kill()


def served_description() -> Any:
    """The OpenAPI document, from a server on a scratch database."""
    with tempfile.TemporaryDirectory() as folder:
        server = ServerProcess([BINARY, "--db", "ogive.db", "serve"], Path(folder))
        try:
            return server.request("GET", "/openapi.json").json
        finally:
            server.stop()
