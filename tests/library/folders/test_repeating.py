import os
import shutil
from pathlib import Path

import pytest
from trees import held, plant, random_tree, refuse_to_open, shoot

from provena_desktop import api
from provena_desktop.files.trees import contents as reading
from provena_desktop.jobs.job import Job
from provena_desktop.library import following
from provena_desktop.library.folders.repeating import find_repeats
from provena_desktop.model.places import choosing


@pytest.fixture
def listed(desk):
    """Plants some folders, and lists the repeats."""
    following.add_folder(desk.library, desk.footage)

    def plant_and_list(folders=None):
        for name, files in (folders or {}).items():
            plant(desk / name, files)
        found = find_repeats(desk.library, Job())
        return {desk.name(each.folder): (each.relation.value, desk.name(each.other)) for each in found}

    return plant_and_list


def test_the_command_lists_the_topmost_by_the_space_that_they_free(desk, listed):
    renamed = {f"other {name}": data for name, data in shoot("b").items()}
    listed({"Projects/a": shoot("a"), "Projects/b": shoot("b"), "Projects/c": shoot("c", 9), "Card": shoot("d")})
    listed({"Backup 2019/a": shoot("a"), "Backup 2019": {**renamed, "1": "own", "2": "own too", "Thumbs.db": "x"}})
    listed({"Card copy": {**shoot("d"), ".DS_Store": "x"}})
    rows = desk.rows("duplicate-folders")
    assert [tuple(row.values())[:6] for row in rows] == [
        (str(desk / "Backup 2019"), str(desk / "Projects"), "mostly", 10, 2, 640),
        (str(desk / "Card copy"), str(desk / "Card"), "same", 4, 0, 320),
    ]
    with api.Library(desk.path) as library:
        assert library.duplicate_folders() == rows


def test_a_chain_ends_in_the_folder_that_stays(listed):
    found = listed({"1": shoot("s", 2), "2": shoot("s", 5), "3": shoot("s", 20), "3 backup": shoot("s", 20)})
    assert found == {"1": ("inside", "3"), "2": ("inside", "3"), "3 backup": ("same", "3")}


def test_a_folder_does_not_repeat_the_one_that_it_lies_in(listed):
    assert listed(
        {"a/b/c": shoot("s"), "d/e": shoot("t"), "d": shoot("t"), "none/1": {"e": ""}, "none/2": {"e": ""}}
    ) == {"d/e": ("inside", "d")}


def test_folders_that_hold_only_a_copy_are_named_alike(listed):
    assert listed({"A/DCIM/100": shoot("s"), "B/DCIM/100": shoot("s")}) == {"B": ("same", "A")}


def test_a_copy_is_not_hidden_by_the_folder_above_it(listed):
    found = listed({"x/card": shoot("s", 6), "x/more": shoot("t"), "y/card": shoot("s", 6), "y/more": shoot("u")})
    assert found == {"y/card": ("same", "x/card")}


def test_the_protected_the_lasting_and_the_used_stay(desk, listed):
    listed({"p": shoot("p"), "p backup": shoot("p"), "tmp": shoot("t"), "t backup": shoot("t")})
    listed({"u": shoot("u"), "u backup": shoot("u")})
    (desk / "shortcut").symlink_to(desk / "u backup/u0.dat")
    following.protect_folder(desk.library, desk / "p backup")
    assert listed() == {"p": ("same", "p backup"), "tmp": ("inside", "t backup"), "u": ("same", "u backup")}


def test_copies_in_a_bin_or_behind_a_link_do_not_count(desk, listed):
    listed({"a": shoot("s"), "b/.Trash-1000/a": shoot("s"), "provena-quarantine-1/a": shoot("s"), "c": {"own": "1"}})
    for name in shoot("s"):
        (desk / "c" / name).symlink_to(desk / "a" / name)
    assert not {folder: found for folder, found in listed().items() if folder != "b"}


def test_a_bundle_goes_whole_or_not_at_all(listed):
    found = listed({"1.screenflow/media": shoot("s"), "2.screenflow/media": shoot("s"), "x.app/in": shoot("t")})
    assert found == {"2.screenflow": ("same", "1.screenflow")}
    assert "x.app/in" not in listed({"x.app": shoot("own", 20), "plain": shoot("t")})


def test_hard_links_free_nothing(desk, listed):
    listed({"a": shoot("s")})
    shutil.copytree(desk / "a", desk / "b", copy_function=os.link)
    assert [(row["relation"], row["reclaimable_bytes"]) for row in desk.rows("duplicate-folders")] == [("same", 0)]


def test_what_is_excluded_or_offline_keeps_a_folder(desk, listed):
    listed({"a": {**shoot("a"), "1.raw": "1"}, "a copy": {**shoot("a"), "2.raw": "2"}})
    listed({"b": shoot("b"), "skipped": shoot("b"), "c": {**shoot("c"), "own": "3"}, "c copy": shoot("c")})
    folder = following.find_folder(desk.library, desk.footage)
    following.save_folder(desk.library, folder._replace(exclusions=("*.raw", "skipped")))
    (desk / "c copy/drive").mkdir()
    following.add_folder(desk.library, desk / "c copy/drive")
    assert listed() == {"a copy": ("mostly", "a"), "c copy": ("mostly", "c")}


@pytest.mark.parametrize("unreadable", ["a copy/in", "a copy/in/f"])
def test_what_cannot_be_read_is_not_known(desk, listed, monkeypatch, unreadable):
    listed({name: {**shoot("s"), "in/f": "1"} for name in ("a", "a copy")})
    refuse_to_open(monkeypatch, desk / unreadable)
    [row] = desk.rows("duplicate-folders")
    assert (row["relation"], row["unique_files"], row["known"]) == ("mostly", 1, False)
    assert row["note"] == f"not known: {desk / unreadable} cannot be read (Permission denied)"


def test_stored_hashes_serve_until_a_file_is_written_to(desk, listed, monkeypatch):
    listed({name: {"clip.mp4": bytes(3 << 20)} for name in "ab"})
    desk.library.close()
    desk.run("scan", "--exact")
    with monkeypatch.context() as patch:
        patch.setattr(reading, "read_blocks", None)
        assert len(desk.rows("duplicate-folders")) == 1
    before = (clip := desk / "b/clip.mp4").stat()
    with clip.open("r+b") as file:
        os.pwrite(file.fileno(), b"!", 99_999)
    os.utime(clip, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert desk.rows("duplicate-folders") == []


def test_files_that_lie_everywhere_still_lead_to_the_right_folder(listed):
    folders = {
        f"{number:02}": {"licence": "common", "logo": "common too", "own": str(number) * 99} for number in range(40)
    }
    folders |= {
        f"{number}x": {"licence": "common", "font": "also common", "own": f"{number}x" * 99} for number in range(40)
    }
    folders |= {name: {"logo": "common too", "font": "also common"} for name in ("pair", "pair copy")}
    assert listed(folders) == {"pair copy": ("same", "pair")}


@pytest.mark.parametrize("common", [1, 12])
def test_every_row_is_true_and_all_can_go_together(desk, listed, monkeypatch, common):
    monkeypatch.setattr(choosing, "_COMMON", common)
    dropped = 0
    for seed in range(int(os.environ.get("PROVENA_SEEDS", 12))):
        shutil.rmtree(desk.footage)
        before, rows = held(random_tree(desk.footage, seed)), find_repeats(desk.library, Job())
        going = {row.folder: (row, held(row.folder)) for row in rows if row.relation != "mostly"}
        assert not any(row.folder in other.folder.parents for row in rows for other in rows), seed
        for row, own in going.values():
            assert (row.relation == "same") == (own == held(row.other) and row.other not in row.folder.parents), seed
        for folder in going:
            shutil.rmtree(folder)
        assert all(own <= held(row.other) for row, own in going.values()), seed
        assert held(desk.footage) == before, seed
        tops = [held(path) for path in Path(desk.footage).iterdir() if path.is_dir() and held(path) - {b""}]
        assert len(set(map(frozenset, tops))) == len(tops) or len(rows) > len(going), seed
        dropped += len(going)
    assert dropped > 10
