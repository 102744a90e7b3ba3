"""Faults of the program, of the library and of the disk, each told for what it is."""

import os
import shutil
import sqlite3
import subprocess
import sys
from collections import namedtuple
from contextlib import closing
from pathlib import Path

import psutil
import pytest
from platforms import IS_WINDOWS

from provena_desktop.library.scan import retrying

BROKEN = {
    "an argument that the decoder rejects": "import av\ndef refuse(*_, **__): raise TypeError('new')\nav.open = refuse",
    "a worker that cannot start": "import os, sys\nif '--multiprocessing-fork' in sys.argv: os._exit(3)",
}


@pytest.mark.parametrize("fault", BROKEN)
def test_a_fault_in_the_program_is_not_stored_as_the_files(desk, tmp_path, monkeypatch, fault):
    desk.put("a.mp4")
    (tmp_path / "sitecustomize.py").write_text(BROKEN[fault])
    with monkeypatch.context() as patch:
        patch.setenv("PYTHONPATH", str(tmp_path))
        said = desk.run("scan", desk.footage, status=1).output
    assert "Provena Desktop" in said
    assert desk.files()["a.mp4"]["status"] == "pending"
    desk.scan()
    assert desk.files()["a.mp4"]["status"] == "ok"


def test_a_failed_file_is_tried_again_only_when_the_software_changes(desk, monkeypatch, caplog):
    (desk / "notes.mov").write_text("not a video")
    for software, tries in (["old"], 1), (["old"], 1), (["new"], 2):
        monkeypatch.setattr(retrying, "reading_software", lambda software=software: software)
        desk.scan()
        assert caplog.text.count("cannot be read") == tries


@pytest.mark.parametrize(
    ("damage", "command"),
    [
        ("looks = substr(looks, 1, 99)", "scan"),
        ("hashes = x'0102'", "lookup"),
        ("times = substr(times, 1, 8)", "explain"),
    ],
)
def test_a_damaged_fingerprint_is_taken_again(desk, stock, damage, command):
    desk.put("a.mp4")
    desk.scan()
    with closing(sqlite3.connect(desk.path)) as connection, connection:
        connection.execute(f"UPDATE fingerprints SET {damage}")
    copy = desk.put("copy.mp4", crf=30)
    if command == "scan":
        desk.scan()
        assert desk.pairs() == {("a.mp4", "copy.mp4", "copy")}
    else:
        assert "copy  " in desk.run(command, copy, *([desk / "a.mp4"] * (command == "explain"))).output.replace(
            "\n", "  "
        )


@pytest.mark.parametrize("words", [("folders", "add", ".", "--minimum-seconds"), ("related", "--similarity")])
def test_nan_is_wrong_usage(desk, words):
    assert "not a number" in desk.run(*words, "nan", status=2).output


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has /dev/full")
@pytest.mark.parametrize("command", ["files", "apply"])
def test_output_to_a_full_disk_is_one_message(desk, command):
    with open("/dev/full", "w") as full, desk.start(command, stdout=full, stderr=subprocess.PIPE, text=True) as process:  # noqa: PTH123
        said = process.stderr.read()
    assert (process.returncode, said) == (1, "Error: The output cannot be written: No space left on device.\n")


@pytest.mark.parametrize(("kind", "warns"), [("nfs4", True), ("fuse.sshfs", True), ("ext4", False)])
def test_a_library_on_a_share_is_warned_of(desk, monkeypatch, kind, warns):
    mount = namedtuple("Mount", "mountpoint fstype opts")
    mounts = [mount("/", "cifs", "rw"), mount(str(desk.top), kind, "rw")]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: mounts)
    assert ("network share" in desk.run("files").stderr) == warns


def test_files_that_are_passed_over_are_counted_and_can_be_searched(desk):
    desk.put("a.mp4")
    for name in "FILE0001.CHK", "no extension":
        shutil.copy(desk / "a.mp4", desk / name)
    for name in "FILE0002.CHK", "a.jpg":
        (desk / name).write_bytes(b"\xff\xd8\xff" * 999)
    (Path.touch if IS_WINDOWS else os.mkfifo)(desk / "pipe.x")
    said = desk.scan()
    assert "Passed over 5 files: 2 .chk, 1 with no extension, 1 .jpg, 1 .x." in said
    assert "--by-content" in said
    desk.run("scan", "--by-content")
    assert "Passed over 3 files" in desk.scan()
    assert {name: row["status"] for name, row in desk.files().items()} == dict.fromkeys(
        ["a.mp4", "FILE0001.CHK", "no extension"], "ok"
    )


def test_a_folder_in_a_protected_one_is_listed_as_protected(desk):
    desk.put("day 1/a.mp4")
    desk.run("folders", "add", desk / "day 1")
    assert [row["protected"] for row in desk.rows("folders", "protect", desk.footage)] == [True, True]
    assert "stays protected" in desk.run("folders", "unprotect", desk / "day 1", status=1).output
    assert [row["protected"] for row in desk.rows("folders", "unprotect", desk.footage)] == [False, False]
