"""Moving, crashing, undoing and emptying."""

import errno
import json
import os
import subprocess
import sys
from itertools import count

import pytest
from desk import contents
from other_systems import on_another_drive

from provena_desktop.jobs.job import Job, Stage
from provena_desktop.library.apply import applying, history, planning


@pytest.fixture
def marked(desk):
    desk.put("a.mp4")
    desk.put("copies/a.mp4")
    desk.scan()
    desk.mark("drop", "copies/a.mp4")
    return desk


@pytest.fixture
def other_drive(marked, monkeypatch):
    on_another_drive(monkeypatch, marked.quarantine)


def test_the_plan_alone_moves_nothing(marked):
    before = marked.on_disk()
    assert "1 file to move" in marked.run("apply").output
    assert marked.on_disk() == before


def test_the_trash_takes_a_file_and_gives_it_back(marked, own_home):
    before = marked.on_disk()
    assert "the trash" in marked.run("apply", "--yes").output
    assert (own_home / "data/Trash/files/a.mp4").read_bytes() == before["a.mp4"]
    assert [row["state"] for row in marked.rows("history")] == ["applied"]
    marked.run("undo")
    assert marked.on_disk() == before
    assert not contents(own_home / "data/Trash")
    assert "0 videos decoded" in marked.scan()
    assert marked.pairs() == {("a.mp4", "copies/a.mp4", "exact")}


def test_without_a_trash_a_quarantine_is_made_and_never_scanned(marked, own_home):
    (own_home / "data").mkdir()
    (own_home / "data/Trash").write_text("in the way")
    assert "a quarantine" in marked.run("apply", "--yes").output
    marked.scan()
    assert len(marked.on_disk()) == 2
    assert list(marked.files()) == ["a.mp4"]


def test_undo_never_overwrites(marked):
    marked.apply()
    (marked / "copies/a.mp4").write_text("new work")
    assert "another file has taken its name" in marked.run("undo", status=1).output
    assert (marked / "copies/a.mp4").read_text() == "new work"
    (marked / "copies/a.mp4").unlink()
    marked.run("undo")
    assert len(set(marked.on_disk().values())) == 1


def test_undo_puts_nothing_into_a_bare_mount_point(marked):
    marked.apply()
    marked.footage.rename(marked.top / "unplugged")
    marked.footage.mkdir()
    assert "offline" in marked.run("undo", status=1).output
    assert not marked.on_disk()


def test_a_name_that_is_taken_in_the_quarantine_is_left_alone(marked):
    marked.apply()
    (taken,) = contents(marked.quarantine)
    marked.run("undo")
    next_batch = marked.quarantine / taken.replace("-1/", "-2/", 1)
    next_batch.parent.mkdir(parents=True)
    next_batch.write_text("someone else's")
    marked.mark("drop", "copies/a.mp4")
    marked.apply()
    assert set(contents(marked.quarantine).values()) == {b"someone else's", (marked / "a.mp4").read_bytes()}


@pytest.mark.usefixtures("other_drive")
def test_a_move_to_another_drive_keeps_bytes_and_time(marked):
    before, time = marked.on_disk(), (marked / "copies/a.mp4").stat().st_mtime_ns
    marked.apply()
    assert list(contents(marked.quarantine).values()) == [before["a.mp4"]]
    marked.run("undo")
    assert (marked.on_disk(), (marked / "copies/a.mp4").stat().st_mtime_ns) == (before, time)


@pytest.mark.usefixtures("other_drive")
def test_a_full_disk_holds_the_move(marked, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in marked.apply(status=1)
    assert len(marked.on_disk()) == 2
    assert not contents(marked.quarantine)


def test_cancelling_leaves_the_rest_marked(marked):
    marked.put("copies/b.mp4")
    marked.scan()
    marked.mark("drop", "copies/b.mp4")
    planned = planning.plan(marked.library, Job())

    class Impatient(Job):
        def report(self, stage, done=0, *more, **named):
            if stage is Stage.MOVING and done:
                self.cancel()
            super().report(stage, done, *more, **named)

    applied = applying.apply(marked.library, Impatient(), planned, marked.quarantine)
    assert (len(applied.moved), applied.was_cancelled) == (1, True)
    assert list(marked.decisions().values()) == ["drop"]
    assert not marked.library.interrupted()


def test_emptying_asks_first_and_checks_the_keeper_again(marked):
    marked.apply()
    assert "Would delete 1 file" in marked.run("quarantine", "empty").output
    (marked / "a.mp4").rename(marked / "a.bak")
    marked.run("quarantine", "empty", "--yes", status=1)
    assert len(contents(marked.quarantine)) == 1
    (marked / "a.bak").rename(marked / "a.mp4")
    marked.run("quarantine", "empty", "--yes")
    assert not contents(marked.quarantine)
    assert [row["state"] for row in marked.rows("history")] == ["emptied"]


@pytest.mark.parametrize("is_named", [True, False])
def test_a_quarantine_is_restored_with_its_library_lost(marked, desks, own_home, is_named):
    before = marked.on_disk()
    (own_home / "data").mkdir()
    (own_home / "data/Trash").write_text("in the way")
    marked.apply() if is_named else marked.run("apply", "--yes")
    said = desks().run("quarantine", "restore", marked.quarantine if is_named else marked.footage).output
    assert "Put back 1 file" in said
    assert (marked.on_disk(), contents(marked.quarantine)) == (before, {})


def test_restoring_a_quarantine_never_overwrites_nor_fills_a_bare_mount_point(marked, desks):
    marked.apply()
    (marked / "copies/a.mp4").write_text("new work")
    assert "another file has that name" in desks().run("quarantine", "restore", marked.quarantine, status=1).output
    (marked / "copies").rename(marked / "unplugged")
    assert "its folder is missing" in desks().run("quarantine", "restore", marked.quarantine, status=1).output
    assert len(contents(marked.quarantine)) == 1


def test_restoring_a_quarantine_that_the_library_knows_is_an_undo(marked):
    marked.apply()
    marked.run("quarantine", "restore", marked.quarantine)
    assert [row["state"] for row in marked.rows("history")] == ["undone"]


def test_an_undo_that_is_killed_between_two_files_is_told_as_an_undo(marked):
    class Killed(Job):
        def report(self, stage, done=0, *more, **named):
            if done:
                raise KeyboardInterrupt

    marked.put("copies/b.mp4")
    marked.scan()
    before = marked.on_disk()
    marked.mark("drop", "copies/b.mp4")
    marked.apply()
    with pytest.raises(KeyboardInterrupt):
        history.undo(marked.library, Killed(), marked.library.batches()[0])
    assert [(row["state"], row["action"], row["files"]) for row in marked.rows("history")] == [
        ("interrupted", "undo", 2)
    ]
    for words in ["files"], ["apply", "--yes"]:
        assert marked.run(*words).stderr == "Undoing batch 1 was interrupted. Finish it with `provena undo 1`.\n"
    marked.run("undo")
    assert marked.on_disk() == before


def test_a_second_apply_of_one_plan_says_that_the_files_had_gone(marked):
    planned = planning.plan(marked.library, Job())
    first, second = (applying.apply(marked.library, Job(), planned, marked.quarantine) for _ in range(2))
    assert (len(first.moved), len(second.moved), second.held, len(second.already_gone)) == (1, 0, [], 1)
    assert len(marked.library.batches()) == 1


# Runs the command in a fork for each line that it is given, and kills that at its n-th step: before and after each
# call that changes the disk.
KILLER = """
import errno, json, os, signal, sys
from provena_desktop.cli.main import provena
from provena_desktop.files import trash
from provena_desktop.jobs import workers
from provena_desktop.library.apply import applying, history

workers.Workers.call = lambda self, work: work()  # spares each trial the start of a process

def step():
    global left
    left -= 1
    if left < 0:
        os.kill(os.getpid(), signal.SIGKILL)

def mortal(call, is_across=False):
    def stepped(*arguments, **named):
        if is_across and "partial" not in str(arguments[0]):
            raise OSError(errno.EXDEV, "another drive")
        step()
        result = call(*arguments, **named)
        step()
        return result
    return stepped

for line in sys.stdin:
    left, is_across, words = json.loads(line)
    if not os.fork():
        os.dup2(2, 1)
        os.link, os.rename = mortal(os.link, is_across), mortal(os.rename, is_across)
        os.unlink, os.fsync, trash.move_to_trash = mortal(os.unlink), mortal(os.fsync), mortal(trash.move_to_trash)
        provena(words, standalone_mode=False)
        os._exit(0)
    print(os.wait()[1], flush=True)
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.parametrize("way", ["trash", "quarantine", "other drive"])
@pytest.mark.parametrize("killed", ["apply", "undo"])
@pytest.mark.slow
def test_a_kill_at_any_step_can_be_finished_or_undone(marked, own_home, way, killed):
    before = marked.on_disk()
    apply = ["apply", "--yes", *([] if way == "trash" else ["--quarantine", str(marked.quarantine)])]
    places = marked.footage, marked.quarantine, own_home / "data/Trash/files"
    offers = 0
    with subprocess.Popen([sys.executable, "-c", KILLER], stdin=-1, stdout=-1, text=True, bufsize=1) as killer:

        def survives(steps, words):
            print(json.dumps([steps, way == "other drive", ["--library", str(marked.path), *words]]), file=killer.stdin)
            return killer.stdout.readline().strip() == "0"

        for steps in count():
            marked.mark("drop", "copies/a.mp4")
            assert killed == "apply" or survives(1000, apply)
            has_survived = survives(steps, apply if killed == "apply" else ["undo"])
            assert sum(data == before["a.mp4"] for place in places for data in contents(place).values()) >= 2
            offers += "was interrupted" in marked.run("files").stderr
            if steps % 2 and killed == "apply":
                assert survives(1000, apply)
                assert set(marked.on_disk()) == {"a.mp4"}
            if marked.library.batches()[0].state in ("applied", "interrupted"):
                marked.run("undo")
            assert marked.on_disk() == before
            assert not contents(places[1])
            assert not contents(places[2])
            if has_survived:
                break
    assert offers >= 2
