"""Opening and closing the library's files, as a file chooser does, costs no committed write."""

import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing

import pytest
from desk import PROGRAM
from sqlalchemy import Engine, event

from provena_desktop.catalog import settings

PEEKER = """
import os, subprocess, sys
from pathlib import Path
from provena_desktop.library.library import Library

path, other = Path(sys.argv[1]), sys.argv[2:]
library = Library(path)
library.change_settings(votes=10)
for each in path.parent.glob("library.sqlite*"):
    each.read_bytes()
subprocess.run(other, check=True)
library.change_settings(votes=11)
os._exit(0)
"""
PLAIN_SQLITE = "import sqlite3, sys; c = sqlite3.connect(sys.argv[1]); c.execute('SELECT * FROM settings'); c.close()"


@pytest.mark.parametrize("other", ["provena", "any program"])
def test_a_write_outlives_a_peek_another_process_and_a_kill(desk, other):
    desk.library.close()
    ours, theirs = [*PROGRAM, "--library", desk.path, "files"], [sys.executable, "-c", PLAIN_SQLITE, desk.path]
    subprocess.run([sys.executable, "-c", PEEKER, desk.path, *(ours if other == "provena" else theirs)], check=True)
    assert desk.library.settings().thresholds.votes == 11


def test_a_peek_during_a_write_lets_no_second_writer_in(desk):
    with desk.library.database.write() as transaction:
        settings.put(transaction, "note", "first")
        for each in desk.top.glob("library.sqlite*"):
            each.read_bytes()
        second = desk.start("settings", "--votes", "12", stdout=subprocess.DEVNULL)
        with pytest.raises(subprocess.TimeoutExpired):
            second.wait(4)
    assert second.wait() == 0
    with desk.library.database.read() as transaction:
        assert (settings.get(transaction, "note"), desk.library.settings().thresholds.votes) == ("first", 12)


def test_threads_take_turns_to_write(desk):
    def count():
        for _ in range(10):
            with desk.library.database.write() as transaction:
                before = settings.get(transaction, "count", 0)
                time.sleep(0.001)
                settings.put(transaction, "count", before + 1)

    for thread in (threads := [threading.Thread(target=count) for _ in range(3)]):
        thread.start()
    for thread in threads:
        thread.join()
    with closing(sqlite3.connect(desk.path)) as connection:
        assert connection.execute("SELECT value FROM settings WHERE name = 'count'").fetchall() == [(30,)]


def test_the_last_process_leaves_one_whole_file(desk):
    desk.library.close()
    assert not list(desk.top.glob("*-wal"))


def test_the_main_job_needs_nothing_from_sqlite_3_35(desk):
    def note(_connection, _cursor, statement, *_):
        statements.append(statement)

    statements = []
    desk.put("a.mp4")
    desk.put("small.mp4", size=(160, 90), crf=30)
    event.listen(Engine, "before_cursor_execute", note)
    try:
        for words in ["scan", desk.footage], ["suggest"], ["apply", "--yes"], ["scan"], ["undo"]:
            desk.run(*words)
    finally:
        event.remove(Engine, "before_cursor_execute", note)
    assert len(statements) > 100
    assert [each for each in statements if "RETURNING" in each] == []
