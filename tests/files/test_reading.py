"""Reading each file once, and each drive in its own way."""

import hashlib
from collections import namedtuple
from pathlib import Path

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from provena_desktop.files import hashing_reader, identity, volumes
from provena_desktop.files.hashing_reader import HashingReader
from provena_desktop.files.volumes import Drive, drive_of
from provena_desktop.jobs.drive_queue import DriveQueue
from provena_desktop.jobs.workers import Task
from provena_desktop.model.errors import Unreadable

DATA = hashlib.shake_128().digest(1000)


class Counting:
    def __init__(self, file, fails_from=None):
        self.seek, self.close, self._file, self._fails_from, self.count = file.seek, file.close, file, fails_from, 0

    def read(self, size):
        if self._fails_from is not None and self._file.tell() >= self._fails_from:
            raise OSError(5, "Input/output error")
        self.count += len(data := self._file.read(size))
        return data


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    (made := tmp_path_factory.mktemp("reading") / "data").write_bytes(DATA)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(hashing_reader, "_BLOCK", 64)
        yield made


@given(st.lists(st.tuples(st.integers(0, 1100), st.integers(1, 200))))
def test_any_reads_give_the_files_bytes_and_hash(path, reads):
    with HashingReader(path) as reader:
        for position, size in reads:
            reader.seek(position)
            data = reader.read(size)
            assert DATA[position : position + size].startswith(data)
            assert (bool(data), reader.tell()) == (position < len(DATA), position + len(data))
        assert reader.sha256() == hashlib.sha256(DATA).hexdigest()


def test_a_file_that_is_read_nearly_in_order_comes_off_the_disk_once(path):
    with HashingReader(path) as reader:
        reader._file = disk = Counting(reader._file)
        for position in range(0, 900, 50):
            for jump in 20, 0:
                reader.seek(position + jump)
                reader.read(10)
        reader.sha256()
    assert disk.count == len(DATA)


def test_a_failed_read_gives_no_hash(path):
    with HashingReader(path) as reader:
        reader._file = Counting(reader._file, fails_from=500)
        while reader.read(30):
            pass
        with pytest.raises(Unreadable, match="Input/output error"):
            reader.sha256()


def test_drives_run_side_by_side_and_a_slow_one_has_one_reader():
    queue = DriveQueue(lambda name: Task(name, print, print))
    for name in "a1", "a2", "b1", "b2":
        queue.add(name[0], name, is_exclusive=name[0] == "a")
    running = list(iter(queue.next_task, None))
    assert [task.work for task in running] == ["a1", "b1", "b2"]
    running[0].failed("")
    assert queue.next_task().work == "a2"


def test_partitions_of_a_spinning_disk_are_one_slow_drive(tmp_path, monkeypatch):
    for disk, spins in ("sda", 1), ("nvme0n1", 0), ("vda", 1):
        (tmp_path / f"devices/{disk}/queue").mkdir(parents=True)
        (tmp_path / f"devices/{disk}/queue/rotational").write_text(f"{spins}\n")
        for number in "12":
            (partition := tmp_path / "devices" / disk / f"{disk}{number}").mkdir()
            (partition / "partition").touch()
            (tmp_path / partition.name).symlink_to(partition)
    mount = namedtuple("Mount", "device mountpoint fstype opts")
    mounts = [mount(f"/dev/{name}", f"/{name}", "ext4", "rw") for name in ("sda1", "sda2", "nvme0n11", "vda1")]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: [*mounts, mount("//nas/films", "/nas", "cifs", "rw")])
    monkeypatch.setattr(volumes, "_DISKS", tmp_path)
    assert [drive_of(Path("/", name, "a.mp4")) for name in ("sda1", "sda2", "nvme0n11", "vda1", "nas")] == [
        *[Drive("sda", is_slow=True)] * 2,
        Drive("nvme0n1"),
        Drive("vda"),
        Drive("//nas/films", is_slow=True),
    ]


@pytest.mark.parametrize("other", [DATA, DATA[:-1] + b"!", DATA + b"!", DATA[:-1], None])
def test_files_that_are_hashed_together_each_get_their_own_hash(tmp_path, monkeypatch, other):
    monkeypatch.setattr(identity, "BLOCK", 100)
    files = []
    for number, data in enumerate([DATA, other, DATA]):
        (path := tmp_path / str(number)).write_bytes(data or DATA)
        files.append((bytes(path), *identity.stamp_of(path)[:2]))
    if other is None:
        (tmp_path / "1").unlink()
    first, second, third = identity.hash_alike(files)
    assert first == third == hashlib.sha256(DATA).hexdigest()
    assert second == hashlib.sha256(other).hexdigest() if other else isinstance(second, Unreadable)
