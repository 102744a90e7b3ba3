"""Our side of the Recycle Bin, against one that behaves as Windows' is documented to."""

import struct
from itertools import count
from pathlib import Path

import pytest
from desk import contents
from platforms import IS_WINDOWS

from provena_desktop.files import trash
from provena_desktop.system import recycle_bin, windows

pytestmark = pytest.mark.usefixtures("windows_rules")


class Bin:
    def __init__(self, monkeypatch, top):
        self.folder, self.settings = top / "$Recycle.Bin" / "S-1-5-21", {("MaxCapacity", False): 100}
        self.is_fixed, self.held, self.tells_name = True, 0, True
        self.folder.mkdir(parents=True)
        monkeypatch.setattr(recycle_bin, "_filled", {})
        monkeypatch.setattr(windows, "volume_root", lambda path: str(top))
        monkeypatch.setattr(windows, "volume_id", lambda root: "{1}")
        monkeypatch.setattr(windows, "is_fixed", lambda root: self.is_fixed)
        monkeypatch.setattr(windows, "recycled_bytes", lambda root: self.held)
        monkeypatch.setattr(windows, "setting", lambda key, name, machine=False: self.settings.get((name, machine)))
        monkeypatch.setattr(trash, "_ask_system", self.take)

    def take(self, path):
        record = struct.pack("<3qi", 2, path.stat().st_size, 1, len(str(path)) + 1) + f"{path}\0".encode("utf-16-le")
        (self.folder / f"$I1{path.suffix}").write_bytes(record)
        place = path.rename(self.folder / f"$R1{path.suffix}")
        return place.as_posix() if self.tells_name else ""


@pytest.fixture
def bin_(monkeypatch, tmp_path):
    return Bin(monkeypatch, tmp_path)


def sized(path, megabytes):
    with path.open("wb") as file:
        file.truncate(megabytes << 20)
    return path


@pytest.mark.parametrize(
    "change",
    [
        {"is_fixed": False},
        {"held": 95 << 20},
        {"settings": {}},
        {"settings": {("MaxCapacity", False): 10}},
        *(
            {"settings": {("MaxCapacity", False): 100, key: 1}}
            for key in (("NukeOnDelete", False), ("NoRecycleFiles", False), ("NoRecycleFiles", True))
        ),
        {"settings": {("MaxCapacity", False): 100, ("RecycleBinSize", False): 0}},
    ],
)
def test_a_file_that_might_be_deleted_or_push_others_out_is_not_handed_over(bin_, tmp_path, change):
    path = sized(tmp_path / "a.mp4", 10)
    assert recycle_bin.reserve(path)
    recycle_bin._filled.clear()
    vars(bin_).update(change)
    assert trash.move_to_trash(path) is None
    assert path.exists()


def test_nor_is_one_with_a_long_path_or_on_a_drive_with_no_bin(bin_, tmp_path, monkeypatch):
    assert trash.move_to_trash(sized(tmp_path / ("n" * (250 - len(str(tmp_path)))), 1)) is None
    monkeypatch.setattr(windows, "recycled_bytes", lambda root: Path(root, "none").stat())
    assert trash.move_to_trash(sized(tmp_path / "a.mp4", 1)) is None


def test_a_batch_stops_before_it_would_push_out_its_own_first_files(bin_, tmp_path, monkeypatch):
    monkeypatch.setattr(recycle_bin, "monotonic", count().__next__)
    assert [recycle_bin.reserve(sized(tmp_path / "a", size)) for size in (40, 40, 40, 1)] == [True, True, False, True]


@pytest.mark.parametrize("tells_name", [True, False])
@pytest.mark.slow
def test_a_recycled_file_comes_back_and_leaves_no_record(twins, bin_, tells_name):
    before, bin_.tells_name = twins.on_disk(), tells_name
    assert "the trash" in twins.run("apply", "--yes").output
    assert twins.library.batches()[0].moves[0].target == bin_.folder / "$R1.mp4"
    twins.run("undo")
    assert (twins.on_disk(), contents(bin_.folder)) == (before, {})


def test_the_quarantine_takes_what_the_bin_might_not(twins, bin_):
    bin_.settings["MaxCapacity", False] = 1
    assert "a quarantine" in twins.run("apply", "--yes").output
    assert twins.library.batches()[0].moves[0].is_quarantined


def test_no_name_is_journalled_where_the_trash_gives_none(twins, bin_, monkeypatch):
    monkeypatch.setattr(trash, "_ask_system", lambda path: path.unlink() or "")
    twins.run("apply", "--yes")
    (move,) = twins.library.batches()[0].moves
    assert (move.target, move.note) == (None, "the trash did not say where it is")


def test_a_success_that_left_the_file_in_place_is_not_believed(bin_, tmp_path, monkeypatch):
    monkeypatch.setattr(trash, "_ask_system", str)
    assert trash.move_to_trash(sized(tmp_path / "a.mp4", 1)) is None


@pytest.mark.skipif(not IS_WINDOWS, reason="it calls Windows")
def test_windows_answers_the_questions(tmp_path):
    root = windows.volume_root(str(tmp_path))
    assert tmp_path.is_relative_to(root)
    assert windows.is_fixed(root)
    assert len(windows.volume_id(root)) == len("{00000000-0000-0000-0000-000000000000}")
    assert windows.setting(r"Software\Nobody", "Nothing") is None
    assert isinstance(
        windows.setting(r"Software\Microsoft\Windows NT\CurrentVersion", "CurrentMajorVersionNumber", True), int
    )
