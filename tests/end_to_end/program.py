"""Runs the real binary: $OGIVE_BINARY, or build/ogive."""

import json
import os
import sqlite3
import subprocess
from contextlib import closing

from harness import BINARY


class Ogive:
    """The program, run in a scratch folder on that folder's ogive.db."""

    def __init__(self, folder):
        self.binary = BINARY
        self.folder = folder
        self.database = folder / "ogive.db"
        self.environment = {name: value for name, value in os.environ.items() if name != "OGIVE_DB"}

    def run(self, *words, status=0, stdin=""):
        result = subprocess.run([BINARY, *map(str, words)], cwd=self.folder, env=self.environment, input=stdin,
                                capture_output=True, text=True, timeout=300)
        assert result.returncode == status, result.stdout + result.stderr
        return result

    def text(self, *words, stdin=""):
        return self.run(*words, stdin=stdin).stdout

    def json(self, *words):
        return json.loads(self.run(*words, "--json").stdout)

    def error(self, *words, status=1):
        """The message of a command that must fail, and must leave the database as it was."""
        before = self.dump()
        result = self.run(*words, status=status)
        assert self.dump() == before
        return result.stderr

    def write(self, name, content):
        path = self.folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def sql(self, query, *values):
        with closing(sqlite3.connect(self.database)) as connection, connection:
            return connection.execute(query, values).fetchall()

    def dump(self):
        if not self.database.exists():
            return []
        with closing(sqlite3.connect(self.database)) as connection:
            return [line for line in connection.iterdump() if line.startswith("INSERT")]
