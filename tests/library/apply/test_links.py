"""Leaving links in the place of identical files."""

import errno
import os
from itertools import count

import pytest
from desk import contents
from other_systems import on_another_drive
from planting import dying_at, names, plant, twice
from platforms import IS_WINDOWS, not_on_windows

from provena_desktop.files.clearing import linking
from provena_desktop.jobs.job import Job
from provena_desktop.library.apply import applying, history, planning
from provena_desktop.library.clearing.marking import mark_folder
from provena_desktop.library.following import add_folder
from provena_desktop.library.scan.survey import survey
from provena_desktop.model.files import Decision
from provena_desktop.model.places.links import Link

no_clones = not_on_windows("gets no clones")
KINDS = pytest.param(Link.CLONE, marks=no_clones), Link.HARD, Link.SYMBOLIC


@pytest.fixture
def clones(monkeypatch):
    """Few file systems that tests run on have clones, so a copy stands for the system's call."""
    monkeypatch.setattr(linking, "_clone", lambda source, target: os.write(target, os.read(source, 1 << 24)))


@pytest.fixture
def twins(desk, clones):
    plant(desk.footage, twice({"a.txt": "the bytes"}))
    (desk / "backup/a.txt").chmod(0o640)
    if hasattr(os, "setxattr"):
        os.setxattr(desk / "backup/a.txt", "user.origin", b"card")
    add_folder(desk.library, desk.footage)
    mark_folder(desk.library, Job(), desk / "backup", Decision.DROP)
    return desk


def link(desk, kind):
    named = None if desk.quarantine.name == "Trash" else desk.quarantine
    return applying.apply(desk.library, Job(), planning.plan(desk.library, Job(), link=kind), named)


def own(path):
    status, extended = path.lstat(), os.listxattr(path) if hasattr(os, "listxattr") else ()
    return status.st_mode, status.st_mtime_ns, status.st_nlink, extended, path.read_bytes()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.usefixtures("clones")
def test_a_clip_is_linked_and_a_rescan_is_calm(desk, kind, own_home):
    keeper, copy = desk.put("a.mp4"), desk.put("Talk.screenflow/a.mp4")
    copy.with_suffix(".srt").write_text("words")
    desk.run("scan", "--exact", desk.footage)
    desk.run("mark", "drop", copy)
    before, inode = own(copy), copy.stat().st_ino
    desk.run("apply", "--yes", "--link", kind)
    assert (copy.is_symlink(), copy.samefile(keeper)) == (kind is Link.SYMBOLIC, kind is not Link.CLONE)
    assert copy.stat().st_ino != inode
    assert names(desk.footage) == {"a.mp4", "Talk.screenflow/a.mp4", "Talk.screenflow/a.srt"}
    assert IS_WINDOWS or f"Path={copy}\n" in (own_home / "data/Trash/info/a.mp4.trashinfo").read_text()
    assert not any(survey(desk.library, Job()))
    assert not desk.suggested("exact")
    desk.run("undo")
    assert (own(copy), contents(own_home / "data/Trash")) == (before, {})
    assert not any(survey(desk.library, Job()))


@no_clones
def test_a_file_stays_where_no_link_can_be_made(twins, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EOPNOTSUPP, "not supported")

    assert [drop.link for drop in planning.plan(twins.library, Job(), link=Link.AUTO).moving] == [Link.CLONE]
    planned = planning.plan(twins.library, Job(), link=Link.CLONE)
    monkeypatch.setattr(linking, "_clone", refuse)
    before = own(twins / "backup/a.txt")
    assert applying.apply(twins.library, Job(), planned, twins.quarantine).held
    assert "has no clones" in twins.apply("--link", "clone", status=1)
    assert own(twins / "backup/a.txt") == before
    assert [kind for kind, why in planning.possible_links(twins.library, Job()).items() if why] == [Link.CLONE]
    (twins / "backup/b.txt").write_text("no twin")
    twins.mark("drop", "backup")
    assert "no file that stays is identical" in twins.apply("--link", "--accept-loss", twins / "backup", status=1)
    assert (twins / "backup/a.txt").samefile(twins / "main/a.txt")
    assert names(twins / "backup") == {"a.txt", "b.txt"}


@pytest.mark.parametrize(
    ("kind", "befalls"),
    [
        (Link.HARD, "edited"),
        (Link.SYMBOLIC, "removed"),
        pytest.param(Link.CLONE, "emptied", marks=no_clones),
        (Link.HARD, "emptied"),
    ],
)
def test_undo_gives_the_old_file_whatever_befell_the_keeper(twins, kind, befalls):
    before, keeper = own(twins / "backup/a.txt"), twins / "main/a.txt"
    folder_time = (twins / "backup").stat().st_mtime_ns
    link(twins, kind)
    if befalls == "edited":
        keeper.write_text("an edit")
    elif befalls == "removed":
        keeper.unlink()
    else:
        twins.run("quarantine", "empty", "--yes")
        assert not contents(twins.quarantine)
    twins.run("undo")
    assert (own(twins / "backup/a.txt"), contents(twins.quarantine)) == (before, {})
    assert (twins / "backup").stat().st_mtime_ns == folder_time
    assert befalls != "edited" or keeper.read_text() == "an edit"


@pytest.mark.parametrize("kind", [pytest.param(Link.CLONE, marks=no_clones), Link.HARD])
def test_new_work_is_never_overwritten_and_the_last_old_bytes_never_deleted(twins, kind):
    link(twins, kind)
    (twins / "backup/a.txt").write_text("new work")
    (twins / "main/a.txt").rename(twins.top / "away")
    assert "another file has taken its name" in twins.run("undo", status=1).output
    twins.run("quarantine", "empty", "--yes", status=1)
    assert (twins / "backup/a.txt").read_text() == "new work"
    assert list(contents(twins.quarantine).values()) == [b"the bytes"]


@pytest.mark.parametrize("kind", [Link.SYMBOLIC, pytest.param(Link.HARD, marks=pytest.mark.slow)])
def test_a_keeper_of_links_is_not_dropped_or_renamed_unnoticed(desk, kind):
    for name in "keep/a.mp4", "gone/a.mp4", "z/third.mp4":
        desk.put(name)
    desk.run("folders", "add", desk / "keep")
    desk.run("folders", "add", desk / "z")
    desk.run("scan", "--exact", desk / "gone")
    desk.mark("drop", "gone/a.mp4")
    desk.apply("--link", kind)
    desk.run("folders", "remove", desk / "gone")
    for name in "keep/a.mp4", "keep":
        desk.mark("drop", name)
        assert "is linked to it" in desk.apply(status=1)
        desk.mark("clear", name)
    desk.mark("drop", "z/third.mp4")
    assert "cannot take the name" in desk.apply("--take-name", desk / "z/third.mp4", status=1)
    assert "keep/a.mp4" not in desk.suggested("exact")
    assert (desk / "gone/a.mp4").exists()


def kill_each_step(desk, kind, steps):
    path = desk / "backup/a.txt"
    before = own(path)
    for number, step in enumerate(steps):
        with dying_at(step) as died:
            link(desk, kind)
        assert path.read_text() == "the bytes", step
        for batch in desk.library.interrupted() if number % 2 else ():
            assert not applying.finish(desk.library, Job(), batch).held, step
            assert list(contents(desk.quarantine).values()).count(b"the bytes") == 1, step
        for batch in desk.library.batches()[:1]:
            with dying_at(step) as died_again:
                history.undo(desk.library, Job(), batch)
            assert path.read_text() == "the bytes", step
            assert not history.undo(desk.library, Job(), batch).left, step
            died += died_again
        assert (own(path), list(path.parent.iterdir()), b"the bytes" in contents(desk.quarantine).values()) == (
            before,
            [path],
            False,
        ), step
        if not died:
            return
        mark_folder(desk.library, Job(), desk / "backup", Decision.DROP)


def test_a_kill_never_leaves_the_path_missing(twins):
    kill_each_step(twins, Link.SYMBOLIC, count(5, 6))


@pytest.mark.slow
@pytest.mark.parametrize("kind", [Link.HARD, Link.SYMBOLIC])
def test_a_kill_at_any_step_never_leaves_the_path_missing(twins, kind, monkeypatch, own_home):
    if kind is Link.SYMBOLIC:
        twins.quarantine = own_home / "data/Trash"
    if kind is Link.HARD:
        on_another_drive(monkeypatch, twins.quarantine)
    kill_each_step(twins, kind, count())
