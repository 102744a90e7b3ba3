"""A library of ef31d83, whose footage and quarantine are at hand. See `released.py`."""

import sqlite3
from contextlib import closing

import released
from desk import contents

MOVED = {"exports/bay small.mp4", "exports/bay twin.mp4", "dunes from the phone.mp4"}


def test_it_opens_whole(released_desk):
    desk = released_desk
    for _ in range(2):
        assert desk.decisions() == {"canyon.mp4": "keep", "exports/canyon small.mp4": "drop", "lake titled.mp4": "drop"}
        assert desk.pairs() == {
            ("canyon.mp4", "exports/canyon small.mp4", "copy"),
            ("lake titled.mp4", "lake.mp4", "copy"),
        }
        settings = {row["name"]: row["value"] for row in desk.rows("settings")}
        assert (settings["votes"], settings["keeper_order"][:14]) == (7, "oldest,picture")
        folders = [(row["protected"], row["exclusions"], row["minimum_seconds"]) for row in desk.rows("folders")]
        assert folders == [(False, "*.tmp.mp4", 1), (True, "", 0)]
        assert [(row["state"], row["files"]) for row in desk.rows("history")] == [("applied", 3)]
        assert "0 videos decoded" in desk.run("scan").output


def test_its_batch_undoes(released_desk):
    before, held = released_desk.on_disk(), sorted(contents(released_desk.quarantine).values())
    released_desk.run("undo")
    assert sorted(released_desk.on_disk()[name] for name in MOVED) == held
    assert set(released_desk.on_disk()) == {*before, *MOVED}
    released_desk.run("scan")
    assert ("bay.mp4", "exports/bay twin.mp4", "exact") in released_desk.pairs()


def test_files_that_it_stored_as_failed_are_tried_again(tmp_path, desks):
    released.unpack(tmp_path / "desk0")
    with closing(sqlite3.connect(tmp_path / "desk0/library.sqlite")) as connection, connection:
        (video,) = connection.execute("SELECT video FROM files WHERE CAST(path AS TEXT) LIKE '%alone.mp4'").fetchone()
        connection.execute("DELETE FROM fingerprints WHERE video = ?", [video])
        connection.execute("DELETE FROM thumbnails WHERE video = ?", [video])
        failed = "problem = 'an unexpected error: TypeError()', seconds = NULL, facts = NULL, serial = NULL"
        connection.execute(f"UPDATE videos SET {failed} WHERE id = ?", [video])
    desk = desks()
    assert desk.files()["alone.mp4"]["status"] == "failed"
    desk.run("scan")
    assert [desk.files()[name]["status"] for name in ("alone.mp4", "notes.mov")] == ["ok", "failed"]


def test_its_quarantine_is_restored_without_it(tmp_path, desks):
    released.unpack(tmp_path / "desk0")
    (tmp_path / "desk0/library.sqlite").unlink()
    desk = desks()
    assert "does not say where it came from" in desk.run("quarantine", "restore", desk.quarantine, status=1).output
    desk.run("quarantine", "restore", desk.quarantine, "--to", desk.top)
    assert set(desk.on_disk()) >= MOVED
