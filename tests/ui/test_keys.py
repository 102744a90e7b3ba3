"""The keys do what was meant, and never undo a mark made by hand."""

import random
import shutil

import pytest
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from provena_desktop.model.files import Decision, Mark


def go_to(user, tier, name):
    user.press(tier)
    user.review(name)


def test_drop_then_enter_keeps_the_other_file(user):
    go_to(user, "1", "dunes.mp4")
    user.press("D", "Return")
    assert user.marks == {"dunes.mp4": "drop", "dunes copy.mp4": "keep"}


def test_keep_then_enter_drops_the_other_file(user):
    go_to(user, "1", "dunes.mp4")
    user.press("Down", "K", "Return")
    assert user.marks == {"dunes.mp4": "drop", "dunes copy.mp4": "keep"}


def test_enter_after_keeping_the_poorer_file_marks_no_second_keeper_and_says_why(user):
    go_to(user, "2", "bay.mp4")
    user.press("Down", "K", "Return")
    assert user.marks == {"bay trim.mp4": "keep"}
    assert "Left 1 file that cannot go without a loss" in user.text


def test_a_mark_made_while_a_rule_is_reading_the_files_stands(user):
    go_to(user, "1", "dunes.mp4")
    copy = user.view.lanes.items[1].file
    QTest.keySequence(QApplication.focusWidget(), QKeySequence("Return"))
    user.library.mark({copy.id: Mark(Decision.KEEP)})
    assert user.settle().marks == {"dunes.mp4": "drop", "dunes copy.mp4": "keep"}


def test_keep_this_one_drops_the_rest_and_shows_the_loss(user):
    go_to(user, "2", "bay.mp4")
    user.press("Down", "Shift+Return")
    assert user.marks == {"bay.mp4": "drop", "bay trim.mp4": "keep"}
    assert "1 would lose something" in user.text


def test_skipping_marks_nothing_and_passes_over_what_is_reviewed(user):
    go_to(user, "2", "canyon.mp4")
    user.press("Down", "D")
    go_to(user, "1", "dunes.mp4")
    user.press("G")
    assert user.sidebar.list.current.anchor.file.path.name == "bay.mp4"
    assert user.marks == {"canyon mirrored.mp4": "drop"}


@pytest.mark.slow
def test_no_keys_change_a_hand_mark_on_a_file_that_was_not_selected(user):
    """Undo and redo are left out: they take back the user's own last step, wherever it was."""
    chance = random.Random(14)
    keys = [*"KKDDUGJ123", "Return", "Return", "Shift+Return", "Shift+O", "Shift+K", "Shift+D", "Shift+J"]
    keys += ["Up", "Down", "Down", "Shift+Down", "Shift+PgDown", "Ctrl+Shift+A"]
    checked = 0
    for key in chance.choices(keys, k=150):
        groups = user.sidebar.list.selected
        lanes = [lane for group in groups for lane in group.members] if len(groups) > 1 else user.view.lanes.selected
        selected = {lane.file.id for lane in lanes}
        standing = {file: mark for file, mark in user.library.marks.items() if mark.stands and file not in selected}
        user.press(key)
        assert standing.items() <= user.library.core.marks().items(), key
        checked += len(standing)
    assert checked > 100


def test_identical_files_are_gone_in_two_actions_whichever_group_they_lie_in(footage, launch_scanned):
    shutil.copy(footage / "exports/bay trim.mp4", footage / "exports/bay trim again.mp4")
    user = launch_scanned()
    go_to(user, "2", "canyon.mp4")
    user.press("Down", "D")
    before = {path.name for path in footage.rglob("*.mp4")}
    user.click("Clear identical files")
    user.press("Return")
    assert before - {path.name for path in footage.rglob("*.mp4")} == {"dunes copy.mp4", "bay trim again.mp4"}
