"""Suggesting within limits, and settling toss-ups."""

import os

import pytest
from exports import export


@pytest.fixture
def drives(desk):
    """Two followed folders. The backup's copy is the oldest, and the work folder has one clip twice."""
    for name, source in ("work/a.mp4", 1), ("backup/a.mp4", 1), ("work/b.mp4", 2), ("work/more/b.mp4", 2):
        desk.put(name, source)
    os.utime(desk / "backup/a.mp4", (1e9, 1e9))
    desk.run("scan", desk / "work", desk / "backup")
    return desk


def dropped(desk, *words):
    return {desk.name(row["path"]): desk.name(row["kept_path"]) for row in desk.rows("suggest", *words)}


def test_the_scope_chooses_between_copies_in_one_folder_and_in_two(drives):
    assert dropped(drives, "--scope", "across") == {"work/a.mp4": "backup/a.mp4"}
    assert dropped(drives, "--scope", "within") == {"work/more/b.mp4": "work/b.mp4"}
    assert drives.decisions() == {"work/more/b.mp4": "drop", "work/b.mp4": "keep"}


def test_dropping_from_a_folder_keeps_copies_elsewhere_whatever_their_age(drives):
    assert dropped(drives, "--drop-from", drives / "backup") == {"backup/a.mp4": "work/a.mp4"}
    drives.apply()
    assert set(drives.on_disk()) == {"work/a.mp4", "work/b.mp4", "work/more/b.mp4"}


def test_dropping_from_a_folder_leaves_what_is_better_there(desk):
    desk.put("old/master.mp4", crf=14)
    desk.put("new/small.mp4", size=(160, 90))
    desk.put("old/a.mp4", 2)
    desk.put(".recycle/a.mp4", 2)
    desk.put("older/a.mp4", 3)
    desk.put("new/a.mp4", 3)
    desk.scan()
    assert dropped(desk, "--drop-from", desk / "old") == {}


def test_a_folder_that_is_not_in_the_library_is_refused(drives):
    assert "does not exist" in drives.run("suggest", "--drop-from", drives / "bakup", status=1).output
    (drives / "other").mkdir()
    assert "not in the library" in drives.run("suggest", "--drop-from", drives / "other", status=1).output


@pytest.mark.slow
def test_toss_ups_are_settled_by_the_users_rule_and_then_apply(desk, stock):
    export(stock(crf=14), desk / "one/large.mp4", crf=22)
    os.utime(export(stock(crf=14), desk / "two/small.mp4", crf=22.3), (1e9, 1e9))
    desk.scan()
    for rule, kept in ("larger", "one/large.mp4"), ("smaller", "two/small.mp4"), ("older", "two/small.mp4"):
        assert list(dropped(desk, "--dry-run", "--prefer", rule).values()) == [kept]
    assert dropped(desk, "--prefer-in", desk / "one") == {"two/small.mp4": "one/large.mp4"}
    desk.apply()
    assert set(desk.on_disk()) == {"one/large.mp4"}
