"""A drive that comes back under another letter or mount point."""

import shutil

import pytest
from trees import plant

from provena_desktop.library import relinking
from provena_desktop.library.clearing.marking import marked_folders


@pytest.fixture
def drive(twins, monkeypatch):
    """The top of the drive that the footage will return on."""
    (top := twins.top / "F").mkdir()
    monkeypatch.setattr(relinking, "mount_points", lambda: [twins.top / "empty", top])
    return top


def test_it_is_offered_and_brings_back_its_marks_and_its_history(twins, drive):
    plant(twins.footage, {"papers/list.txt": "kept"})
    twins.mark("keep", "papers")
    twins.run("apply", "--yes", "--quarantine", twins.footage)
    back = twins.footage.rename(drive / "footage")
    for command in ("scan", "--exact"), ("folders",):
        assert f"seems to be back, at {back}. To follow it there: provena folders relink" in twins.run(*command).output
    twins.run("folders", "relink", twins.footage, back)
    assert list(marked_folders(twins.library)) == [back / "papers"]
    twins.run("undo")
    assert (back / "copies/a.mp4").exists()
    assert "seems to be back" not in twins.run("folders").output


def test_its_backup_is_not_taken_for_it(twins, drive):
    shutil.copytree(twins.footage, drive / "footage")
    twins.footage.rename(twins.top / "unplugged")
    assert "seems to be back" not in twins.run("folders").output


@pytest.mark.slow
def test_a_card_is_known_by_sizes_and_times_unless_it_is_followed_too(twins, drive, monkeypatch):
    monkeypatch.setattr(relinking, "keeps_inodes", lambda path: False)
    shutil.copytree(twins.footage, drive, dirs_exist_ok=True)
    shutil.rmtree(twins.footage)
    assert "seems to be back" in twins.run("folders").output
    assert "seems to be back" not in twins.run("folders", "add", drive).output


@pytest.mark.slow
def test_a_quarantine_elsewhere_on_the_drive_comes_along(desk):
    for name in "a.mp4", "b.mp4":
        desk.put(f"E/films/{name}", 1, 1)
    desk.run("scan", "--exact", desk / "E/films")
    desk.mark("drop", "E/films/b.mp4")
    desk.run("apply", "--yes", "--quarantine", desk / "E/held")
    (desk / "E").rename(desk / "F")
    desk.run("folders", "relink", desk / "E/films", desk / "F/films")
    desk.run("undo")
    assert sorted(path.name for path in (desk / "F").rglob("*")) == ["a.mp4", "b.mp4", "films", "held"]


@pytest.mark.slow
def test_a_file_in_the_trash_goes_back_to_the_relinked_folder(twins):
    twins.run("apply", "--yes")
    twins.run("folders", "relink", twins.footage, back := twins.footage.rename(twins.top / "moved"))
    twins.run("undo")
    assert (back / "copies/a.mp4").exists()


@pytest.mark.parametrize("dropped", ["E/a.mp4", "E"])
@pytest.mark.slow
def test_drives_that_swap_letters_do_not_swap_their_marks_or_protection(desk, monkeypatch, dropped):
    working, masters = desk.put("E/a.mp4", 1, 1).parent, desk / "F"
    shutil.copytree(working, masters)
    monkeypatch.setattr(relinking, "mount_points", lambda: [working, masters])
    desk.run("scan", "--exact", working, masters)
    desk.run("folders", "protect", masters)
    desk.mark("drop", dropped)
    for old, new in (working, desk / "G"), (masters, working), (desk / "G", masters):
        old.rename(new)
    assert "cannot be reached" in desk.apply(status=1)
    assert desk.run("scan", "--exact").output.count("seems to be back") == 2
    desk.run("folders", "relink", masters, working)
    desk.run("scan", "--exact")
    assert [(file.path, file.protected) for file in desk.library.files()] == [(working / "a.mp4", True)]


@pytest.mark.slow
def test_files_that_are_moved_within_a_drive_leave_their_folder_online(twins, monkeypatch):
    monkeypatch.setattr(relinking, "mount_points", lambda: [twins.top])
    for name in "a.mp4", "copies":
        (twins / name).rename(twins.top / name)
    plant(twins.footage, {"new.txt": "new"})
    assert [row["online"] for row in twins.rows("folders")] == [True]


def test_a_protected_drive_on_an_absent_ones_letter_does_not_get_its_marks(desk, monkeypatch):
    working, masters = desk.put("E/a.mp4", 1, 1).parent, desk / "F"
    for folder in masters, desk / "C":
        shutil.copytree(working, folder)
    monkeypatch.setattr(relinking, "mount_points", lambda: [working, desk / "C"])
    desk.run("scan", "--exact", working, masters, desk / "C")
    desk.run("folders", "protect", masters)
    desk.mark("drop", "E/a.mp4")
    working.rename(desk.top / "unplugged")
    masters.rename(working)
    assert "cannot be reached" in desk.apply(status=1)
