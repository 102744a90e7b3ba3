"""Clearing whole folders in the window, and leaving links."""

import shutil
from pathlib import Path

import pytest
from desk import contents
from platforms import possible
from PySide6.QtTest import QTest
from ui.user import cells

from provena_desktop.library.following import add_folder
from provena_desktop.library.library import Library
from provena_desktop.model.messages import Message
from provena_desktop.model.places.comparison import Comparison, Row, Side, State
from provena_desktop.model.places.links import Link
from provena_desktop.model.places.repeats import Relation, Repeat
from provena_desktop.ui.folders.tree import Tree
from provena_desktop.ui.folders.wording import said_of, short_names

LAST = possible("<b>last.txt")


@pytest.fixture
def drive(tmp_path):
    """Backup is all in Projects, but for one file. One of its files has another name there."""
    for number in range(12):
        path = tmp_path / f"drive/Projects/{'notes' if number else 'bills'}/{number}.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"page {number}\n" * 50)
    shutil.copytree(tmp_path / "drive/Projects", backup := tmp_path / "drive/Backup")
    (backup / "bills/0.txt").rename(backup / "bills/rent.txt")
    (backup / f"notes/{LAST}").write_text("only in the backup")
    for name in "new", "newer":
        (tmp_path / f"drive/Projects/{name}.txt").write_text(name * 500)
    with Library(tmp_path / "library.sqlite") as library:
        add_folder(library, tmp_path / "drive")
    return tmp_path / "drive"


@pytest.fixture
def user(drive, launch):
    user = launch()
    user.press("Ctrl+2")
    return user


def pane_of(user, side):
    return user.window.folders.pair.panes[side]


def lines(table):
    return [text for (text,) in cells(table)]


def drop_first(user):
    pane_of(user, Side.A).marks["drop"].click()
    user.settle()


def compare(user, *folders):
    user.choose("Compare two folders")
    for field, folder in zip(user.front.fields, folders, strict=True):
        QTest.keyClicks(field, str(folder))
    user.press("Return")


def test_a_backup_goes_once_its_leftover_is_copied_and_history_brings_it_back(user, drive):
    before = contents(drive / "Backup")
    assert lines(user.window.folders.list)[0] == "Backup is all in Projects, except 1 file"
    tree = pane_of(user, Side.A).tree
    assert lines(tree) == [
        "notes · 1 only here",
        f"{LAST} · only here",
        "11 files more · ✓ all 11 in both",
        "bills · ✓ in both",
    ]
    tree.setFocus()
    user.press("Down", "Down", "Down", "Right", "Down", "Return")
    assert lines(tree)[tree.row] == "rent.txt · ✓ there as 0.txt"
    assert pane_of(user, Side.B).tree.current.name == "0.txt"
    drop_first(user)
    user.click("Copy across, then mark")
    assert "All of Backup is in Projects." in user.text
    user.press("Ctrl+Return")
    ((name, *_, keepers, fate),) = cells(user.front.table)
    assert (name, fate) == ("▸ Backup", "Moves 13 files, and removes emptied folders")
    assert keepers.endswith("Projects")
    user.click("Move 13 files")
    assert [path.name for path in drive.iterdir()] == ["Projects"]
    assert set(before.values()) <= set(contents(drive).values())
    assert "Removed Backup." in user.text
    assert not user.window.folders.list.items
    assert "All of Backup" not in user.text
    user.press("Ctrl+7")
    assert [row[-1] for row in cells(user.window.history.moves)] == ["13 files · In the trash"]
    user.window.history.moves.setFocus()
    user.press("Right")
    assert len(cells(user.window.history.moves)) == 14
    user.click("Undo this batch")
    assert contents(drive / "Backup") == before


def test_a_leftover_that_was_not_copied_stays_unless_its_loss_is_confirmed(user, drive):
    drop_first(user)
    user.click("Only mark it")
    user.press("Ctrl+Return")
    held, folder = cells(user.front.table)
    assert (held[0], held[-1][:6], folder[-1]) == (
        LAST,
        "Stays.",
        "Moves 12 files, and removes emptied folders",
    )
    user.click("See what")
    assert str(drive / f"Backup/notes/{LAST}") in user.text
    user.click("Keep this file")
    user.click("Move 12 files")
    assert "Backup is still there" in user.text
    assert list(contents(drive / "Backup")) == [f"notes/{LAST}"]


def test_links_are_left_in_place_and_shown_in_history(user, drive):
    drop_first(user)
    user.click("Only mark it")
    user.press("Ctrl+Return")
    user.click("Leave a link")
    assert Link.HARD.meaning in user.text
    user.click("A hard link")
    user.click("Replace 12 files")
    assert (drive / "Backup/bills/rent.txt").samefile(drive / "Projects/bills/0.txt")
    user.press("Ctrl+7")
    assert "12 files · A hard link is in its place" in cells(user.window.history.moves)[0][-1]
    user.click("Undo this batch")
    assert (drive / "Backup/bills/rent.txt").stat().st_nlink == 1


def test_any_two_folders_are_compared_and_no_verdict_outlives_a_cancel(user, drive, tmp_path):
    shutil.copytree(drive / "Projects/notes", card := tmp_path / "card")
    compare(user, card, drive / "Projects")
    assert "All of card is in Projects." in user.text
    assert len(user.library.folders) == 1
    pair = user.window.folders.pair
    pair.compare_again()
    user.click("Cancel")
    assert pair.verdict.text() == "You cancelled, so the answer is not known."
    assert not pane_of(user, Side.A).marks["drop"].isEnabled()
    compare(user, card, tmp_path / "unplugged")
    assert "unplugged" in pair.verdict.text()
    compare(user, drive / "Projects", card)
    user.click("Look for lesser copies")
    assert pair.verdict.text() == "Projects is all in card, except 3 files."
    compare(user, card, drive / "Projects")
    drop_first(user)
    user.click("Add, then mark")
    assert "Marked drop: card" in user.text
    user.click("Clear these marks")
    assert not user.library.folder_marks
    drop_first(user)
    user.press("Ctrl+Return")
    user.click("Keep instead")
    assert user.library.folder_marks == {card: "keep"}
    assert not user.front.go.isEnabled()


def test_what_is_not_known_is_said_with_its_cause_and_folders_of_one_name_are_told_apart():
    old, new = Path("/drive/old/Day 1"), Path("/drive/new/Day 1")
    cause = Message("{0} cannot be read ({1})", old / "a.mov", "Permission denied")
    repeat = Repeat(old, new, Relation.MOSTLY, 9, 1, 0, 1, cause)
    assert said_of(repeat.sentence, short_names(old, new)) == (
        "It is not known whether all of old/Day 1 is in new/Day 1: old/Day 1/a.mov cannot be read (Permission denied)"
    )


def test_only_the_differences_of_a_large_tree_are_in_sight():
    top = Path("/card")
    rows = [Row(top / f"{n % 20}/{n}.mov", Side.A, State.IDENTICAL, size=1) for n in range(2000)]
    rows += [Row(top / f"new/{n}.mov", Side.A, State.ONLY_HERE) for n in range(100)]
    rows += [Row(top / "7/deep/locked", Side.A, State.NOT_KNOWN)]
    tree = Tree(Comparison(top, Path("/archive"), rows), Side.A)
    shown = [(node.name, node.files) for node in tree.in_sight()]
    assert shown[:5] == [("7", 101), ("deep", 1), ("locked", 1), ("", 100), ("new", 100)]
    assert len(shown) == 24
    assert (tree.top.size, tree.top.only_here, tree.top.unknown) == (2000, 100, 1)
