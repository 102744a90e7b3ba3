"""Files and folders that OneDrive, iCloud or Dropbox have left only in the cloud."""

import os
import shutil
from pathlib import Path

import pytest
from other_systems import ICLOUD, ONEDRIVE, Cloud
from trees import plant, shoot

from provena_desktop.files import identity, moving, trash, vouching
from provena_desktop.files.projects.formats import read_project
from provena_desktop.files.surroundings import Lookout
from provena_desktop.jobs.job import Job
from provena_desktop.kinds import medium_by_signature
from provena_desktop.library.apply import applying, emptying, planning
from provena_desktop.library.folders.comparing import compare_folders
from provena_desktop.library.folders.leftovers import copy_leftovers
from provena_desktop.media.container import open_container
from provena_desktop.media.parts.opening import open_headers
from provena_desktop.media.photos.decoding import decode_photo
from provena_desktop.media.photos.parts.listing import list_photo_parts
from provena_desktop.media.recordings.sound_alone import holds_pictures
from provena_desktop.media.seeker import Seeker
from provena_desktop.model.errors import Refusal, Unreadable
from provena_desktop.model.files import IN_CLOUD, Status
from provena_desktop.model.places.comparison import Side, State
from provena_desktop.system import extended


@pytest.fixture
def cloud(monkeypatch):
    return Cloud(monkeypatch, ONEDRIVE)


def statuses(desk):
    return {file.path.relative_to(desk.footage).as_posix(): file.status for file in desk.library.files()}


def swap_for_stub(path):
    path.with_name(f".{path.name}.icloud").write_bytes(b"bplist00 name and size")
    return Path(shutil.move(path, path.parents[2] / f"cloud {path.name}"))


@pytest.mark.parametrize("fields", [ONEDRIVE, ICLOUD, {"st_file_attributes": 0x1000}])
def test_no_reader_opens_one(tmp_path, stock, monkeypatch, fields):
    path, cloud = Path(shutil.copy(stock(1, 1), tmp_path / "a.mp4")), Cloud(monkeypatch, fields)
    project = plant(tmp_path, {"a.m3u": "a.mp4"}) / "a.m3u"
    cloud.evict(path, project)
    for read in (
        identity.sha256_of,
        lambda path: identity.peek_of(bytes(path), 10),
        vouching.version_of,
        open_container,
        open_headers,
        Seeker,
        decode_photo,
        lambda path: list_photo_parts(path, True, lambda: None),
    ):
        with pytest.raises(Unreadable, match="only in the cloud"):
            read(path)
    for move in (
        trash.move_to_trash,
        *(lambda path, call=call: call(path, tmp_path / "b") for call in (moving.move, moving.copy)),
    ):
        with pytest.raises(OSError, match="only in the cloud"):
            move(path)
    assert medium_by_signature(bytes(path)) is None
    assert holds_pictures(path) is None
    assert read_project(project).problem == IN_CLOUD
    assert "cannot be read, and may need it" in Lookout().around(path).needed_by
    assert not cloud.touched
    path.read_bytes()
    assert cloud.touched == {path}


@pytest.mark.slow
def test_a_scan_lists_them_as_offline_and_reads_them_once_they_are_back(desk, cloud):
    for name in "a.mp4", "b.mp4", "c.ts", "unnamed", "far/d.mp4":
        desk.put(name, 1, 1)
    plant(desk.footage, {"cut.edl": "TITLE: cut"})
    cloud.evict(*(desk / name for name in ("b.mp4", "c.ts", "unnamed", "far", "cut.edl")))
    said = desk.run("scan", "--by-content", desk.footage).output
    assert statuses(desk) == {"a.mp4": Status.OK, **dict.fromkeys(("b.mp4", "c.ts", "far"), Status.OFFLINE)}
    assert "listed as offline: 3 files or folders" in said
    assert "cut.edl cannot be read: it is only in the cloud" in said
    assert "could not be read" not in said
    assert not cloud.touched
    version = desk.library.version()
    desk.scan()
    assert desk.library.version() == version
    cloud.download()
    desk.scan()
    assert statuses(desk) == dict.fromkeys(("a.mp4", "b.mp4", "c.ts", "unnamed", "far/d.mp4"), Status.OK)
    cloud.evict(desk / "unnamed")
    desk.run("scan", "--exact")
    assert statuses(desk)["unnamed"] is Status.OFFLINE


@pytest.mark.parametrize("name", ["a.mp4", "copies/a.mp4", "copies"])
@pytest.mark.parametrize("when", [*(pytest.param(each, marks=pytest.mark.slow) for each in ("scan", "plan")), "move"])
def test_nothing_goes_for_one_and_none_goes_whenever_it_became_one(twins, cloud, name, when):
    shown = planning.plan(twins.library, Job())
    assert len(shown.moving) == 1
    cloud.evict(twins / name)
    if when == "scan":
        twins.run("scan", "--exact")
        assert statuses(twins)["copies/a.mp4" if name == "copies" else name] is Status.OFFLINE
    if when != "move":
        shown = planning.plan_accepting(twins.library, Job(), [str(twins / "copies/a.mp4")])
    assert not applying.apply(twins.library, Job(), shown, twins.quarantine).moved
    assert not cloud.touched
    cloud.download()
    twins.run("scan", "--exact")
    assert len(planning.plan(twins.library, Job()).moving) == 1


def test_a_quarantine_is_not_emptied_for_a_keeper_in_the_cloud(twins, cloud):
    twins.apply()
    cloud.evict(twins / "a.mp4")
    assert len(emptying.empty_quarantine(twins.library, Job()).held) == 1
    assert not cloud.touched


@pytest.mark.slow
def test_undo_says_that_a_quarantined_file_is_in_the_cloud(twins, cloud):
    twins.apply()
    cloud.evict(*twins.quarantine.rglob("*.mp4"))
    assert "only in the cloud" in twins.run("undo", status=1).output
    assert not cloud.touched


def test_a_comparison_does_not_know_them_and_copies_none(tmp_path, cloud):
    a, b = (plant(tmp_path / name, {"x": "1", "y": "22", "far/z": "333"}) for name in "ab")
    cloud.evict(a / "x", b / "y", a / "far")
    found = compare_folders(Job(), a, b)
    assert {row.path.name: row.state for row in found.rows if row.side is Side.A} == dict.fromkeys(
        ("x", "y", "far"), State.NOT_KNOWN
    )
    copy_leftovers(Job(), found)
    with pytest.raises(Refusal, match="only in the cloud"):
        compare_folders(Job(), a / "far", b)
    assert not cloud.touched


def test_a_dropped_folder_keeps_them_and_whatever_has_its_only_copy_there(desk, cloud):
    plant(desk.footage, {f"{folder}/{name}": text for folder in ("one", "two") for name, text in shoot("s").items()})
    desk.run("scan", "--exact", desk.footage)
    cloud.evict(desk / "one/s0.dat", desk / "two/s1.dat")
    desk.mark("drop", "two")
    cloud.evict(desk / "two/s2.dat")
    desk.apply(status=1)
    assert not cloud.touched
    assert sorted(path.name for path in (desk / "two").iterdir()) == ["s0.dat", "s1.dat", "s2.dat"]


@pytest.mark.slow
def test_an_icloud_stub_keeps_its_files_content_and_mark(twins):
    away = swap_for_stub(twins / "copies/a.mp4")
    twins.run("scan", "--exact")
    assert statuses(twins)["copies/a.mp4"] is Status.OFFLINE
    assert "only in the cloud" in planning.plan(twins.library, Job()).held[0].why_held
    (twins / "copies/.a.mp4.icloud").unlink()
    away.rename(twins / "copies/a.mp4")
    twins.run("scan", "--exact")
    assert len(planning.plan(twins.library, Job()).moving) == 1


@pytest.mark.slow
def test_subtitles_or_a_project_behind_a_stub_still_hold_their_clip(twins):
    plant(twins.footage, {"copies/a.srt": "words", "edits/cut.m3u": str(twins / "copies/a.mp4")})
    twins.run("scan", "--exact")
    swap_for_stub(twins / "copies/a.srt")
    swap_for_stub(twins / "edits/cut.m3u")
    (held,) = planning.plan(twins.library, Job()).held
    assert "a.srt" in held.why_held
    assert "cut.m3u" in held.why_held


def test_stubs_with_the_same_bytes_are_no_copies_of_each_other(tmp_path, monkeypatch):
    a, b = (plant(tmp_path / name, {".a.mov.icloud": "bplist00", "b.mov": "", "empty": ""}) for name in "ab")
    monkeypatch.setattr(
        extended, "names_of", lambda path: ["com.dropbox.placeholder"] * os.fspath(path).endswith("mov")
    )
    states = {row.path.name: row.state for row in compare_folders(Job(), a, b).rows if row.side is Side.A}
    assert states == {".a.mov.icloud": State.NOT_KNOWN, "b.mov": State.NOT_KNOWN, "empty": State.IDENTICAL}
