"""A folder of footage, a library, and the `provena` command, as a user has them."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

from click.testing import CliRunner

from provena_desktop.cli.main import provena
from provena_desktop.library.library import Library

PROGRAM = sys.executable, "-m", "provena_desktop"


class Desk:
    def __init__(self, top, stock):
        self.top, self.footage, self.path = top, top / "footage", top / "library.sqlite"
        self.quarantine, self._stock = top / "held", stock
        self.footage.mkdir(parents=True, exist_ok=True)
        self.library = Library(self.path)
        self.library.change_settings(workers=1)

    def __truediv__(self, name):
        return self.footage / name

    def put(self, name, *what, **how):
        """Takes the arguments of `make_clip`. The same ones give an exact copy."""
        path = self / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return Path(shutil.copyfile(self._stock(*what, **how), path))

    def run(self, *words, status=0):
        result = CliRunner().invoke(provena, ["--library", *map(str, (self.path, *words))], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    def start(self, *words, **how):
        """As a process of its own."""
        return subprocess.Popen([*PROGRAM, "--library", self.path, *words], **how)

    def rows(self, *words):
        return json.loads(self.run(*words, "--format", "json").stdout)

    def scan(self):
        return self.run("scan", self.footage).output

    def mark(self, decision, *names):
        self.run("mark", decision, *(self / name for name in names))

    def apply(self, *words, status=0):
        return self.run("apply", "--yes", "--quarantine", self.quarantine, *words, status=status).output

    def name(self, path):
        return str(path).removeprefix(f"{self.footage}{os.sep}").replace(os.sep, "/")

    def files(self):
        return {self.name(row["path"]): row for row in self.rows("files")}

    def pairs(self):
        return {(self.name(row["a"]), self.name(row["b"]), row["kind"]) for row in self.rows("pairs")}

    def groups(self):
        found = {}
        for row in self.rows("groups"):
            found.setdefault(row["group"], set()).add(self.name(row["path"]))
        return list(found.values())

    def decisions(self):
        return {self.name(row["path"]): row["decision"] for row in self.rows("decisions")}

    def suggested(self, level="edited"):
        return {self.name(row["path"]) for row in self.rows("suggest", "--level", level)}

    def on_disk(self):
        return contents(self.footage)


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def wait_until(condition, seconds=90, step=0.1):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(step)
