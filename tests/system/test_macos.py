"""Our side of macOS's flushing, names and Finder attributes, against stand-ins that follow its manual pages."""

import ctypes
import errno
import os
import plistlib
import struct
import sys
import unicodedata
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from other_systems import ignore_case_and_form, on_another_drive
from trees import plant

from provena_desktop.files import moving
from provena_desktop.files.apple_double import FINDER_INFO, RESOURCE_FORK, attributes_in
from provena_desktop.files.labels import labels_among, read_labels
from provena_desktop.files.walk import exclusion_test
from provena_desktop.jobs.job import Job
from provena_desktop.library.apply import planning
from provena_desktop.library.apply.naming import Namer
from provena_desktop.model.errors import Refusal
from provena_desktop.model.files import Folder
from provena_desktop.model.places.names import kind_of_folder
from provena_desktop.model.places.surroundings import Fleeting
from provena_desktop.system import extended, host
from provena_desktop.system.names import resolved

TAGS, COMMENT = "com.apple.metadata:_kMDItemUserTags", "com.apple.metadata:kMDItemFinderComment"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="its stand-in for macOS is built on Linux's calls")


def plist(value):
    return plistlib.dumps(value, fmt=plistlib.FMT_BINARY)


def decomposed(name):
    return unicodedata.normalize("NFD", name)


def _answer(value, buffer, size):
    if buffer:
        ctypes.memmove(buffer, value, min(size, len(value)))
    return len(value)


def _listxattr(path, buffer, size, options):
    return _answer(b"".join(name[5:].encode() + b"\0" for name in os.listxattr(path)), buffer, size)


def _getxattr(path, name, buffer, size, position, options):
    return _answer(os.getxattr(path, b"user." + name), buffer, size)


def _setxattr(path, name, value, size, position, options):
    return os.setxattr(path, b"user." + name, ctypes.string_at(value, size)) or 0


@pytest.fixture
def flushed(monkeypatch):
    """Acts as macOS, and gives the names of what `F_FULLFSYNC` was asked of."""
    import fcntl

    names, real = [], fcntl.fcntl

    def control(file, command, *more):
        return (
            names.append(Path(f"/proc/self/fd/{file}").readlink().name) if command == 51 else real(file, command, *more)
        )

    def function(name):
        return ctypes.CFUNCTYPE(*extended._SIGNATURES[name])(globals()[f"_{name}"])

    monkeypatch.setattr(host, "IS_MACOS", True)
    monkeypatch.setattr(fcntl, "fcntl", control)
    monkeypatch.setattr(extended, "_function", function)
    return names


@on_linux
def test_a_copy_and_its_name_reach_the_disk_before_the_source_goes(tmp_path, monkeypatch, flushed):
    source, unlink = plant(tmp_path, {"a": "clip"}) / "a", os.unlink
    on_another_drive(monkeypatch, tmp_path / "far")
    monkeypatch.setattr(os, "unlink", lambda path: (path == source and flushed.append("deleted"), unlink(path)))
    moving.move(source, tmp_path / "far/a")
    assert (flushed[0], *flushed[-2:]) == (moving.PARTIAL, "far", "deleted")


@on_linux
@pytest.mark.parametrize(("code", "goes"), [(errno.ENOTSUP, True), (errno.EIO, False)])
def test_only_a_drive_without_a_full_flush_gets_a_plain_one(tmp_path, monkeypatch, flushed, code, goes):
    def refuse(*_):
        raise OSError(code, os.strerror(code))

    source, plainly = plant(tmp_path, {"a": "clip"}) / "a", []
    on_another_drive(monkeypatch, tmp_path / "far")
    monkeypatch.setattr("fcntl.fcntl", refuse)
    monkeypatch.setattr(os, "fsync", plainly.append)
    with suppress(OSError):
        moving.move(source, tmp_path / "far/a")
    assert bool(plainly) == (not source.exists()) == goes


def test_the_journal_is_flushed_in_full(desk):
    with desk.library.database.write() as transaction:
        assert [transaction.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("fullfsync", "synchronous")] == [
            1,
            2,
        ]


@pytest.mark.parametrize(
    ("own", "kept", "is_lost"),
    [
        ({TAGS: plist(["Red\n6", "Best"])}, {TAGS: plist(["Best"])}, True),
        ({TAGS: plist(["Best"])}, {TAGS: plist(["Red\n6", "Best"])}, False),
        ({TAGS: plist([]), COMMENT: plist("")}, {}, False),
        ({TAGS: b"bplist00 damaged"}, {}, True),
        ({COMMENT: plist("Gran at 90")}, {COMMENT: plist("Gran")}, True),
        ({FINDER_INFO: bytes(9) + b"\x0c" + bytes(22)}, {}, True),
        ({FINDER_INFO: b"MooVTVOD" + bytes(24), "com.apple.quarantine": b"0081"}, {}, False),
        ({RESOURCE_FORK: b"moov" * 2000}, {RESOURCE_FORK: b"moov" * 2001}, True),
    ],
)
def test_what_finder_keeps_is_a_part_of_the_file(own, kept, is_lost):
    assert bool(labels_among(own) - labels_among(kept)) == is_lost


@on_linux
@pytest.mark.usefixtures("flushed")
@pytest.mark.slow
def test_an_identical_file_with_a_tag_stays_and_takes_its_attributes_to_another_drive(twins, monkeypatch):
    path, values = twins / "copies/a.mp4", {TAGS: plist(["Best"]), "com.apple.quarantine": b"0081"}
    for name, value in values.items():
        extended.write(path, name, value)
    assert "_kMDItemUserTags" in planning.plan(twins.library, Job()).held[0].why_held
    extended.write(twins / "a.mp4", TAGS, plist(["Red\n6", "Best"]))
    on_another_drive(monkeypatch, twins.quarantine)
    twins.apply()
    assert extended.read_all(next(twins.quarantine.rglob("a.mp4"))) == values
    twins.run("undo")
    assert extended.read_all(path) == values


def test_attributes_that_cannot_be_read_are_held_by_no_other_file(tmp_path, monkeypatch):
    def fail(path):
        raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr(extended, "names_of", fail)
    assert read_labels(tmp_path / "a") - read_labels(tmp_path / "b")


def apple_double(name, value):
    entry = struct.pack(">IIHB", 200, len(value), 0, len(name) + 1) + name.encode() + b"\0"
    info = (bytes(34) + b"ATTR" + bytes(30) + b"\0\1" + entry).ljust(200 - 38, b"\0") + value
    return b"\0\5\x16\7\0\2\0\0" + bytes(16) + struct.pack(">HIII", 1, 9, 38, len(info)) + info


def test_tags_that_a_mac_left_beside_a_file_hold_it_on_any_system(twins):
    plant(twins.footage, {"copies/._a.mp4": apple_double("com.apple.quarantine", b"0081")})
    assert planning.plan(twins.library, Job()).moving
    plant(twins.footage, {"copies/._a.mp4": apple_double(TAGS, plist(["Best"]))})
    assert planning.plan(twins.library, Job()).held
    plant(twins.footage, {"._a.mp4": apple_double(TAGS, plist(["Best", "Gran"]))})
    assert planning.plan(twins.library, Job()).moving


@pytest.mark.slow
def test_a_companions_tags_hold_its_clip_too(twins):
    plant(twins.footage, {"a.srt": "words", "copies/a.srt": "words"})
    assert planning.plan(twins.library, Job()).moving
    plant(twins.footage, {"copies/._a.srt": apple_double(COMMENT, plist("checked"))})
    assert "a.srt" in planning.plan(twins.library, Job()).held[0].why_held


@pytest.mark.slow
def test_a_keeper_is_not_renamed_away_from_its_tags(twins):
    plant(twins.footage, {"._a.mp4": apple_double(TAGS, plist(["Best"]))})
    with pytest.raises(Refusal, match="must stay beside"):
        Namer(twins.library, Job()).offer(planning.plan(twins.library, Job()).moving[0], {})


@given(st.lists(st.tuples(st.integers(0, 240), st.integers(0, 255)), max_size=4), st.integers(0, 300))
def test_a_damaged_apple_double_is_read_or_refused(changes, length):
    data = bytearray(apple_double(TAGS, plist(["Best"])))
    for place, byte in changes:
        data[place] = byte
    with suppress(ValueError):
        assert sum(len(value) for _, value in labels_among(attributes_in(bytes(data[:length])))) <= 2 * len(data)


def test_names_with_their_accents_apart_are_the_same_names():
    assert kind_of_folder(decomposed("ゴミ箱")) is kind_of_folder(decomposed("Koš")) is Fleeting.BIN
    assert exclusion_test(Folder(1, Path("top"), exclusions=("Été",)))(bytes(Path("top", decomposed("été"))))


@on_linux
def test_a_path_that_is_typed_in_another_case_or_form_means_the_same_files(desk, monkeypatch):
    for name in "a.mp4", decomposed("Été/a.mp4"):
        desk.put(name, 1, 1)
    desk.run("scan", "--exact", desk.footage)
    ignore_case_and_form(monkeypatch, desk.top)
    desk.run("folders", "add", desk.top / "FOOTAGE")
    desk.run("folders", "protect", desk.top / "Footage/été")
    assert [folder.path for folder in desk.library.folders()] == [desk.footage, desk / decomposed("Été")]
    assert "protected" in desk.run("mark", "drop", desk / "ÉTÉ/A.MP4", status=1).output


@on_linux
@pytest.mark.slow
def test_a_followed_folder_whose_case_changes_keeps_its_marks(twins, monkeypatch):
    renamed = twins.footage.rename(twins.top / "Footage")
    ignore_case_and_form(monkeypatch, twins.top)
    twins.run("scan", "--exact")
    assert [drop.file.path for drop in planning.plan(twins.library, Job()).moving] == [renamed / "copies/a.mp4"]


@on_linux
def test_where_case_matters_two_such_names_stay_two(tmp_path):
    plant(tmp_path, {"a": "1", "A": "2", "b": "3"})
    assert [resolved(tmp_path / name).name for name in "aAB"] == list("aAB")
