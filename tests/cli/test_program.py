import csv
import io
import os
import subprocess
import sys

import pytest
from desk import PROGRAM
from platforms import possible

from provena_desktop import __version__
from provena_desktop.cli.main import provena
from provena_desktop.exchange.tables import as_text, as_typed

NAMES = [
    "海边 🎬.mp4",
    "two\nlines.mp4",
    "concat:a|b.mp4",
    "-dash.mp4",
    "<b>bold&amp;.mp4",
    "=1+1,'\".mp4",
    "\x1b[2J%s{0}.mp4",
    "caf\udce9.mp4",
]
NAMES = list(map(possible, NAMES))


@pytest.mark.slow
def test_odd_names_work_everywhere_and_stay_text(desk):
    for number, name in enumerate(NAMES):
        with desk.put(name, crf=20 if number < 7 else 30, seconds=2.5).open("ab") as file:
            file.write(b"\0\0\0\x08free" * number)  # so that each is decoded
    before = desk.on_disk()
    desk.scan()
    assert {name: row["status"] for name, row in desk.files().items()} == dict.fromkeys(NAMES, "ok")
    with desk.start("files", "--format", "csv", stdout=-1) as process:
        rows = csv.DictReader(io.StringIO(os.fsdecode(process.stdout.read()), newline=""))
    assert {desk.name(row["path"]) for row in rows} == set(NAMES)
    table = desk.run("files").stdout
    assert (table.count("\n"), "\x1b" in table) == (len(NAMES) + 1, False)
    desk.mark("drop", *NAMES[1:])
    desk.run("apply", "--yes")
    assert not set(desk.on_disk()) & set(NAMES[1:])
    desk.run("undo")
    assert desk.on_disk() == before


@pytest.mark.parametrize("name", ["=1+1", "+x", "-x", "@x", " =x", "'=x", "\tx"])
def test_a_cell_never_becomes_a_formula(name):
    assert as_text(name).startswith("'")
    assert as_typed(as_text(name)) == name


def test_the_demo_is_not_made_in_a_folder_that_holds_something(desk):
    (desk / "notes.txt").touch()
    assert str(desk.footage) in desk.run("demo", desk.footage, status=1).output
    assert list(desk.on_disk()) == ["notes.txt"]


def test_wrong_usage_and_refusals_have_their_statuses(desk):
    desk.run("mark", "perhaps", "a.mp4", status=2)
    assert "nowhere does not exist" in desk.run("scan", desk / "nowhere", status=1).stderr
    assert "a.mp4 is not in the library" in desk.run("mark", "keep", "a.mp4", status=1).stderr
    assert __version__ in desk.run("--version").stdout


@pytest.mark.parametrize("command", provena.commands)
def test_each_command_has_an_example(desk, command):
    assert f"provena {command}" in desk.run(command, "--help").stdout.partition("Example")[2]


def test_a_listing_imports_neither_qt_nor_pyav(desk):
    command = [sys.executable, "-X", "importtime", *PROGRAM[1:], "groups"]
    ran = subprocess.run(command, env=os.environ | {"PROVENA_LIBRARY": str(desk.path)}, capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in ran.stderr.splitlines()}
    assert "sqlalchemy" in imported
    assert not imported & {"av", "PySide6"}


def test_a_closed_pipe_ends_quietly(desk):
    with desk.start("files", stdout=-1, stderr=-1) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_the_shell_completes_commands():
    asking = {"_PROVENA_COMPLETE": "bash_complete", "COMP_WORDS": "provena qua", "COMP_CWORD": "1"}
    assert b"quarantine" in subprocess.check_output(PROGRAM, env=os.environ | asking)


@pytest.mark.slow
def test_each_level_drops_more_of_the_demo(desk):
    desk.run("demo", desk.footage)
    desk.scan()
    assert desk.suggested("exact") < desk.suggested("plain") < desk.suggested("edited")
