"""Windows' names, links, times, flags and streams. Elsewhere they run against stand-ins."""

import errno
import os
import stat
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest
from desk import contents
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from other_systems import make_junction, on_another_drive
from platforms import IS_WINDOWS, not_on_windows
from trees import plant, shoot

from provena_desktop.files import attributes, moving
from provena_desktop.files.labels import labels_among, read_labels
from provena_desktop.files.vouching import version_of
from provena_desktop.files.walk import Walk, exclusion_test, is_media_path
from provena_desktop.jobs.job import Job
from provena_desktop.library.apply import planning
from provena_desktop.library.folders.comparing import compare_folders
from provena_desktop.library.scan.backlog import Backlog
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.files import Folder, is_managed
from provena_desktop.model.places.comparison import Side, State
from provena_desktop.system import extended, names, read_only, status, windows

pytestmark = pytest.mark.usefixtures("windows_rules")
with_stand_in = not_on_windows("cannot hold the stand-in, which is made of symlinks or of names with colons")


def is_read_only(path):
    return not path.stat().st_mode & stat.S_IWRITE


def test_paths_are_split_on_either_separator(monkeypatch):
    assert is_managed(r"D:\Films\Wedding.FCPBundle\Day 1\a.mov")
    assert not is_managed(r"D:\Films\a.fcpbundle.mov")
    is_excluded = exclusion_test(Folder(1, Path("top"), exclusions=("Day 1/Renders",)))
    monkeypatch.setattr(os, "sep", "\\")
    answers = is_media_path(r"\$RECYCLE.BIN\a.mp4"), is_media_path(r"\day\._a.mp4"), is_excluded(rb"top\Day 1\Renders")
    monkeypatch.undo()
    assert answers == (False, False, True)


@with_stand_in
def test_a_junction_is_a_link_so_a_folder_is_no_copy_of_itself(desk, monkeypatch):
    clip = desk.put("real/a.mp4", 1, 1)
    (desk / "backup").mkdir()
    make_junction(monkeypatch, desk / "backup/day", desk / "real")
    assert list(Walk([Folder(1, desk.footage)]).found) == [bytes(clip)]
    rows = compare_folders(Job(), desk / "real", desk / "backup", finds_copies=False).rows
    assert [row.state for row in rows if row.side is Side.A] == [State.ONLY_HERE]


@with_stand_in
@pytest.mark.slow
def test_a_dropped_folder_leaves_its_junction_and_stays_for_one_that_leads_to_it(desk, monkeypatch):
    for name in "one", "two", "three":
        plant(desk / name, shoot("s", 2))
    make_junction(monkeypatch, desk / "two/inner", desk / "one")
    make_junction(monkeypatch, desk / "current", desk / "three")
    desk.run("scan", "--exact", desk.footage)
    desk.mark("drop", "two", "three")
    assert "is linked to it" in desk.apply(status=1)
    assert [len(contents(desk / name)) for name in ("one", "three")] == [2, 2]
    assert [path.name for path in (desk / "two").iterdir()] == ["inner"]


def test_a_write_under_the_old_date_is_seen_though_ctime_is_the_time_of_creation(tmp_path, monkeypatch):
    path = plant(tmp_path, {"a": "one"}) / "a"
    before, then = version_of(path), path.stat()
    time.sleep(0.02)
    path.write_text("two")
    os.utime(path, ns=(then.st_atime_ns, then.st_mtime_ns))
    assert version_of(path) != before
    created = SimpleNamespace(st_mode=stat.S_IFREG, st_ctime_ns=5, st_mtime_ns=7)
    assert abs(status.changed_ns(path, created) - time.time_ns()) < 60e9
    monkeypatch.setattr(windows, "change_time_ns", lambda path: -1)
    assert status.changed_ns(path, created) == 7


def test_a_read_only_file_goes_to_another_drive_comes_back_and_is_emptied(twins, monkeypatch):
    path = twins / "copies/a.mp4"
    path.chmod(0o444)
    on_another_drive(monkeypatch, twins.quarantine)
    twins.apply()
    assert not path.exists()
    twins.run("undo")
    assert is_read_only(path)
    assert not contents(twins.quarantine)
    twins.mark("drop", "copies/a.mp4")
    twins.apply()
    twins.run("quarantine", "empty", "--yes")
    assert not contents(twins.quarantine)


@pytest.mark.slow
def test_read_only_files_are_linked_and_stay_read_only(twins):
    paths = twins / "a.mp4", twins / "copies/a.mp4"
    for path in paths:
        path.chmod(0o444)
    twins.apply("--link", "hard")
    assert paths[0].samefile(paths[1])
    twins.run("undo")
    assert not paths[0].samefile(paths[1])
    assert list(map(is_read_only, paths)) == [True, True]
    assert len(twins.on_disk()) == 2


def test_the_flag_is_never_taken_from_a_hard_link_that_is_not_known(tmp_path):
    path = plant(tmp_path, {"a": "one"}) / "a"
    os.link(path, tmp_path / "b")
    path.chmod(0o444)
    with pytest.raises(PermissionError):
        read_only.delete(path)
    assert is_read_only(tmp_path / "b")


def test_a_quarantine_deeper_than_260_characters_takes_a_file_and_gives_it_back(twins):
    before, twins.quarantine = twins.on_disk(), twins.top / ("q" * (230 - len(str(twins.top))))
    twins.apply()
    target = str(twins.library.batches()[0].moves[0].target)
    assert len(target) > 260
    assert target == names.literal(target)
    twins.run("quarantine", "restore", twins.quarantine)
    assert twins.on_disk() == before
    assert [row["state"] for row in twins.rows("history")] == ["undone"]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(["C:\\", "\\\\nas\\films\\"]), st.lists(st.text("aé. ", min_size=1), max_size=4))
def test_the_literal_form_of_a_path_can_be_taken_back(top, parts):
    path = top + "\\".join(parts)
    assert names.literal(path) == names.literal(names.literal(path)) != path
    assert names.ordinary(names.literal(path)) == path


def test_a_path_that_is_too_long_to_open_is_listed_and_not_taken_for_gone(tmp_path, monkeypatch):
    deep = plant(tmp_path, {f"{'d' * (250 - len(str(tmp_path)))}/a.mp4": "clip"})
    real_stat = os.stat

    def limited(path, **how):
        if not (text := os.fsdecode(path)).startswith("literal ") and len(text) > 249:
            raise FileNotFoundError(errno.ENOENT, "The system cannot find the path specified")
        return real_stat(text.removeprefix("literal "), **how)

    monkeypatch.setattr(status, "literal", "literal {}".format)
    monkeypatch.setattr(os, "stat", limited)
    monkeypatch.setattr(os.path, "exists", lambda path: bool(limited(path)))
    (folder,) = Walk([Folder(1, deep)]).unreadable
    assert "too long" in status.why_out_of_reach(folder)


@pytest.mark.parametrize("name", ["nul", "CON.mp4", "aux .tar.gz", "com1.mov", "LPT²", "a.mp4.", "Day 1 ", "10:30.mp4"])
def test_names_that_windows_misreads(name):
    assert names.is_misread(rf"C:\Films\{name}")
    assert not names.is_misread(names.literal(rf"C:\Films\{name}"))
    assert not names.is_misread(rf"C:\Films\my {name.replace(':', '')}x")


def test_a_reserved_name_is_listed_and_never_read_as_another_file(tmp_path):
    a, b = (plant(tmp_path / name, {"notes": "same"}) for name in "ab")
    for name in "notes.", "nul.mp4":
        Path(names.literal(f"{a}{os.sep}{name}")).write_text("lost")
    rows = [row for row in compare_folders(Job(), a, b, finds_copies=False).rows if row.side is Side.A]
    assert {row.path.name for row in rows if row.state is State.NOT_KNOWN} == {"notes.", "nul.mp4"}
    assert list(Walk([Folder(1, a)]).found) == [bytes(a / "nul.mp4")]


@contextmanager
def open_elsewhere(path, monkeypatch):
    """As an editor has it: it can be read, and neither renamed nor deleted."""

    def unless_open(call):
        def checked(*paths, **how):
            if Path(paths[0]) == path:
                raise PermissionError(errno.EACCES, "it is being used by another process")
            call(*paths, **how)

        return checked

    with monkeypatch.context() as patch, path.open("rb"):
        for name in () if IS_WINDOWS else ("rename", "unlink"):
            patch.setattr(os, name, unless_open(getattr(os, name)))
        yield


@pytest.mark.parametrize("is_far", [False, True])
def test_a_file_that_is_open_in_another_program_stays_with_its_mark(twins, monkeypatch, is_far):
    before = twins.on_disk()
    with open_elsewhere(twins / "copies/a.mp4", monkeypatch), monkeypatch.context() as patch:
        if is_far:
            on_another_drive(patch, twins.quarantine)
        assert "could not be moved" in twins.apply(status=1)
    assert (twins.on_disk(), list(twins.quarantine.iterdir())) == (before, [])
    assert len(planning.plan(twins.library, Job()).moving) == 1


def test_a_file_that_was_locked_during_a_scan_is_read_by_the_next(twins):
    backlog = Backlog(twins.library, twins.library.settings(), None)
    backlog.store_problem(next(iter(backlog.files.values())), Unreadable(os.strerror(errno.EACCES)))
    assert len(twins.library.failed_files()) == 1
    assert len(Backlog(twins.library, twins.library.settings(), None).files) == 2


def test_a_stream_counts_unless_it_is_known_to_be_bookkeeping():
    streams = dict.fromkeys((":Zone.Identifier", ":com.dropbox.attrs", ":notes", ":\x05SummaryInformation"), b"x")
    assert {name for name, _ in labels_among(streams)} == {":notes", ":\x05SummaryInformation"}


@with_stand_in
def test_a_copy_gets_every_stream_and_a_drive_without_them_gets_no_file(tmp_path, monkeypatch):
    plant(tmp_path, {"a": "clip", "a:notes": "take 2", "a:Zone.Identifier": "3", "b": "clip"})
    attributes.carry_attributes(tmp_path / "a", tmp_path / "b")
    assert extended.read_all(tmp_path / "b") == {":notes": b"take 2", ":Zone.Identifier": b"3"}
    assert read_labels(tmp_path / "b") == {(":notes", b"take 2")}
    on_another_drive(monkeypatch, tmp_path / "fat")
    monkeypatch.setattr(extended, "write", lambda *_: os.stat(tmp_path / "none"))  # noqa: PTH116
    with pytest.raises(OSError, match="tags cannot be kept there"):
        moving.move(tmp_path / "a", tmp_path / "fat/a")
    assert (tmp_path / "a").exists()
    assert not contents(tmp_path / "fat")
