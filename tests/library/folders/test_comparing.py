import json
import os
import shutil
import struct

import pytest
from click.testing import CliRunner
from clips import title
from desk import contents
from platforms import needs_pipes
from trees import held, plant, random_tree, refuse_to_open, shoot

from provena_desktop import api
from provena_desktop.cli.main import provena
from provena_desktop.files.trees import contents as reading
from provena_desktop.files.trees.entries import Entry, EntryKind
from provena_desktop.jobs.job import Job
from provena_desktop.library.folders import comparing
from provena_desktop.library.folders.comparing import compare_folders
from provena_desktop.model.errors import Cancelled, Refusal
from provena_desktop.model.places.comparison import Side


def states(a, b, side=Side.A, **how):
    found = compare_folders(Job(), a, b, **how)
    return {row.path.relative_to(found.top(side)).as_posix(): row.state.value for row in found.of(side)}


def test_the_command_needs_no_library_and_ends_with_a_verdict(tmp_path, own_home):
    a = plant(tmp_path / "a", {**shoot("s"), "own.txt": "own", ".DS_Store": "1", "x/Thumbs.db": "2"})
    b = plant(tmp_path / "b", {f"new/{name}.renamed": data for name, data in shoot("s").items()})
    result = CliRunner().invoke(provena, ["compare", str(a), str(b), "--format", "json"])
    rows = json.loads(result.stdout)
    assert [tuple(row.values())[:4] for row in rows[:2]] == [
        (str(a / "own.txt"), "a", "only_here", None),
        (str(a / "s0.dat"), "a", "identical", str(b / "new/s0.dat.renamed")),
    ]
    assert len(rows) == 9
    assert result.stderr.endswith(f"{a} is all in {b}, except 1 file.\n")
    assert not list(own_home.rglob("*.sqlite"))
    with api.Library(tmp_path / "library.sqlite") as library:
        assert library.compare(a, b) == rows
        assert library.files() == []


@pytest.mark.parametrize("seed", range(6))
def test_it_agrees_with_a_plain_set_of_contents(tmp_path, seed):
    a, b = random_tree(tmp_path / "a", seed), random_tree(tmp_path / "b", seed)
    shutil.rmtree(b / "shoot0")
    random_tree(b / "more", seed + 100)
    found = compare_folders(Job(), a, b)
    for side in Side:
        others, own = held(found.top(side.opposite)), contents(found.top(side))
        expected = {found.top(side) / name: data in others for name, data in own.items() if ".DS_" not in name}
        assert {row.path: row.is_held for row in found.of(side)} == expected
    assert all(row.other.read_bytes() == row.path.read_bytes() for row in found.rows if row.other)


def test_one_byte_far_from_any_peek_tells_files_apart(tmp_path):
    data = bytes(3 << 20)
    a, b = plant(tmp_path / "a", {"f": data}), plant(tmp_path / "b", {"f": data[:99_999] + b"!" + data[100_000:]})
    assert states(a, b) == {"f": "only_here"}


@needs_pipes
def test_links_back_do_not_count_and_hard_links_do(tmp_path):
    a = plant(tmp_path / "a", {"file": "1", "in/folder": "2", "hard": "3"})
    (b := tmp_path / "b").mkdir()
    (b / "file").symlink_to(a / "file")
    (b / "in").symlink_to(a / "in")
    (b / "hard").hardlink_to(a / "hard")
    for top in a, b:
        (top / "loop").symlink_to("loop")
        os.mkfifo(top / "pipe")
    left = dict.fromkeys(["file", "in/folder", "pipe"], "only_here")
    assert states(a, b) == {**left, "hard": "identical", "loop": "identical"}


def test_the_same_folder_twice_is_refused(tmp_path):
    a = plant(tmp_path / "a", shoot("s"))
    (tmp_path / "link").symlink_to(a)
    for b in a, tmp_path / "link", a / ".." / "a":
        with pytest.raises(Refusal, match="same folder"):
            compare_folders(Job(), a, b)
    with pytest.raises(Refusal, match="missing cannot be compared"):
        compare_folders(Job(), a, tmp_path / "missing")


def test_a_file_that_is_mounted_twice_is_one_file():
    file = Entry("/a/f", EntryKind.FILE, 5, 1, 2, device=1, inode=7)
    assert file.is_view_of(file._replace(path="/bound/f"))
    assert file.is_view_of(file._replace(path="/share/f", device=2))
    assert not file.is_view_of(file._replace(path="/disk/f", device=2, changed_ns=3))
    assert not file._replace(links=2).is_view_of(file._replace(path="/a/g", links=2))


def test_a_folder_is_no_copy_of_one_that_it_lies_in(tmp_path):
    outer = plant(tmp_path / "outer", {"card/both": "1", "card/own": "2", "card/own again": "2", "other": "1"})
    inner = {"both": "identical", "own": "only_here", "own again": "only_here"}
    assert states(outer / "card", outer) == states(outer, outer / "card", Side.B) == inner
    assert set(states(outer, outer / "card").values()) == {"only_here"}


@pytest.mark.parametrize(
    "place", [".Trash-1000/files", "$RECYCLE.BIN", "x/.snapshots/1", "provena-quarantine-1/a", "Cache", ".hidden"]
)
def test_a_copy_in_a_fleeting_place_does_not_count(tmp_path, place):
    a = plant(tmp_path / "a", {"f": "1", f"{place}/g": "2"})
    b = plant(tmp_path / "b", {f"{place}/f": "1", f"{place}/g": "2"})
    assert states(a, b) == {"f": "only_here", f"{place}/g": "identical"}


def test_nor_does_a_named_folder_that_lies_in_a_bin(tmp_path):
    assert states(plant(tmp_path / "a", {"f": "1"}), plant(tmp_path / ".Trash/b", {"f": "1"})) == {"f": "only_here"}


def test_an_empty_folder_is_not_called_safe(tmp_path):
    (tmp_path / "unmounted").mkdir()
    found = compare_folders(Job(), tmp_path / "unmounted", plant(tmp_path / "b", {"f": "1"}))
    assert not found.is_all_held(Side.A)
    assert "holds no files" in found.verdict(Side.A)


@pytest.mark.parametrize("unreadable", ["a/in/f", "a/in", "b/in/f", "b/in"])
def test_what_cannot_be_read_is_not_known(tmp_path, monkeypatch, unreadable):
    a, b = (plant(tmp_path / name, {"in/f": "1", "g": "22"}) for name in "ab")
    refuse_to_open(monkeypatch, tmp_path / unreadable)
    result = CliRunner().invoke(provena, ["compare", str(a), str(b), "--format", "json"])
    rows = [(row["state"], row["known"]) for row in json.loads(result.stdout) if row["side"] == "a"]
    assert rows == [("identical", True), ("only_here", False)]
    assert result.stderr.splitlines()[-1].startswith("It is not known whether all of")


def test_what_changes_meanwhile_is_not_known(tmp_path, monkeypatch):
    a, b = (plant(tmp_path / name, {"1": "1", "2": "2", "3": "3", "4": "4"}) for name in "ab")

    def read_and_meddle(*arguments, **named):
        found = reading.identify(*arguments, **named)
        plant(tmp_path, {"a/1": "11", "b/2": "22", "a/new": "5"})
        (b / "3").unlink()
        return found

    monkeypatch.setattr(comparing, "identify", read_and_meddle)
    assert states(a, b) == {**dict.fromkeys(["1", "2", "3", "new"], "not_known"), "4": "identical"}


def test_tags_must_be_on_the_copy_too(tmp_path):
    a, b = (plant(tmp_path / name, {"f": "1"}) for name in "ab")
    try:
        os.setxattr(a / "f", "user.xdg.tags", b"best")
    except (OSError, AttributeError):
        pytest.skip("no extended attributes here")
    assert (states(a, b), states(b, a)) == ({"f": "only_here"}, {"f": "identical"})


def apple_double(attribute=b"", finder=b"", fork=b""):
    name = attribute + b"\0"
    listed = struct.pack(">IIHB", 0, 0, 0, len(name)) + name if attribute else b""
    info = finder.ljust(34, b"\0") + b"ATTR" + bytes(30) + struct.pack(">H", bool(attribute)) + listed
    entries = struct.pack(">H6I", 2, 9, 50, len(info), 2, 50 + len(info), len(fork))
    return b"\0\5\x16\7\0\2\0\0Mac OS X        " + entries + info + fork


def test_an_apple_double_is_litter_only_if_it_holds_nothing(tmp_path):
    telling = {
        "._tags": apple_double(b"com.apple.metadata:_kMDItemUserTags"),
        "._colour": apple_double(finder=bytes(9) + b"\x0c"),
        "._fork": apple_double(fork=b"a font"),
        "._cut": apple_double()[:30],
        "._more": apple_double() + b"more",
        "._other": b"something else",
    }
    a = plant(tmp_path / "a", {**telling, "._blank": apple_double(), "._seen": apple_double(b"com.apple.quarantine")})
    assert states(a, plant(tmp_path / "b", {"f": "1"})).keys() == telling.keys()


def test_a_video_is_no_litter_whatever_its_name(tmp_path, stock):
    a = plant(tmp_path / "a", {"Thumbs.db": stock(1).read_bytes(), "desktop.ini": "[.ShellClassInfo]"})
    assert states(a, plant(tmp_path / "b", {"f": "1"})) == {"Thumbs.db": "only_here"}


def test_it_can_be_cancelled(tmp_path):
    job = Job(lambda progress: job.cancel())
    with pytest.raises(Cancelled):
        compare_folders(job, plant(tmp_path / "a", shoot("s")), plant(tmp_path / "b", shoot("s")))


@pytest.mark.slow
def test_a_copy_is_contained_only_if_it_loses_nothing(tmp_path, stock):
    a = plant(
        tmp_path / "a",
        {
            "small.mp4": stock(1, size=(192, 108), crf=30).read_bytes(),
            "titled.mp4": stock(1, size=(192, 108), crf=30, edit=title("Own words")).read_bytes(),
            "damaged.mp4": "no video",
        },
    )
    b = plant(tmp_path / "b", {"source.mp4": stock(1).read_bytes()})
    found = {row.path.name: (row.state, row.other) for row in compare_folders(Job(), a, b).rows}
    assert found.pop("small.mp4") == ("contained", b / "source.mp4")
    assert set(found.values()) == {("only_here", None)}
    assert set(states(a, b, finds_copies=False).values()) == {"only_here"}
