from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from ui.user import cells

from provena_desktop.model.files import Decision, Mark
from provena_desktop.model.rules.keeper_rules import PROTECTED


def test_groups_are_listed_by_tier_with_their_lanes(user):
    assert [chip.text().split()[1] for chip in user.sidebar.tiers.buttons] == ["1", "2", "1", "0", "0"]
    user.review("canyon.mp4")
    anchor, copy = (lane for (lane,) in cells(user.view.lanes))
    assert "320×180 · H.264 · 0:04" in anchor
    assert "Mirror images" in copy
    assert "100% of B is in A; 100% of A is in B" in user.text
    user.press("1")
    assert user.listed == ["dunes.mp4"]
    user.press("3")
    assert "found nowhere else" in cells(user.view.lanes)[1][0]


def test_marks_by_key_can_be_undone_and_survive_a_restart(user, launch):
    user.review("bay.mp4")
    user.press("K", "D")
    assert user.marks == {"bay.mp4": "keep", "bay trim.mp4": "drop"}
    assert "1 marked to drop" in user.text
    assert "would lose something" not in user.text
    user.press("Ctrl+Z")
    assert user.marks == {"bay.mp4": "keep"}
    user.press("Ctrl+Shift+Z")
    user.window.finish()
    again = launch()
    again.review("bay.mp4")
    assert "Drop" in cells(again.view.lanes)[1][0]


def test_a_click_marks_and_a_second_click_clears(user):
    user.review("bay.mp4")
    lanes = user.view.lanes
    drop = QPoint(round(lanes.ruler.left) - 40, lanes.rowViewportPosition(1) + lanes.rowHeight(1) // 2)
    for expected in ({"bay trim.mp4": "drop"}, {}):
        QTest.mouseClick(lanes.viewport(), Qt.MouseButton.LeftButton, pos=drop)
        assert user.settle().marks == expected


def test_a_rule_marks_every_selected_group_in_one_step(user):
    user.press("2", "Ctrl+Shift+A", "Return")
    assert user.marks == {"bay.mp4": "keep", "bay trim.mp4": "drop"}
    assert "Nothing shows which of 2 files is the better" in user.text  # a mirror image shows no direction
    user.press("Ctrl+Z")
    assert user.marks == {}


def test_dropping_a_folder_leaves_what_nothing_else_holds(user):
    user.press("2", "Ctrl+Shift+A", "Shift+D")
    assert user.marks["canyon.mp4"] == "drop"
    assert "bay.mp4" not in user.marks


def test_a_protected_file_cannot_be_dropped(user):
    user.review("bay.mp4")
    user.press("Shift+P", "D")
    assert user.marks == {}
    assert "protected folder cannot be dropped" in user.text


def test_not_duplicates_is_taken_back_on_the_library_page(user):
    user.review("canyon.mp4")
    user.press("N")
    assert user.listed == ["bay.mp4"]
    user.press("Ctrl+4")
    user.click("Not duplicates 1")
    user.click("Take back")
    assert sorted(user.listed) == ["bay.mp4", "canyon.mp4"]


def test_typing_a_filter_marks_nothing(user):
    user.press("2", "Ctrl+F", *"MIRRORED", "Return")
    assert user.listed == ["canyon.mp4"]
    assert user.marks == {}
    assert user.view.lanes.hasFocus()


def test_suggestions_are_previewed_and_respect_marks_by_hand(user):
    user.review("bay.mp4")
    user.press("Down", "K", "Ctrl+G")
    assert [(row[0], row[3]) for row in cells(user.front.table)] == [("dunes copy.mp4", "dunes.mp4")]
    assert user.marks == {"bay trim.mp4": "keep"}
    user.press("Ctrl+Down")
    user.click("Take these marks")
    assert user.marks == {"bay trim.mp4": "keep", "dunes.mp4": "keep", "dunes copy.mp4": "drop"}
    assert user.library.core.settings().keeper_order[1] is PROTECTED


def test_a_mark_made_elsewhere_appears(user, footage):
    core = user.library.core
    core.set_marks({core.file(footage / "exports/bay trim.mp4").id: Mark(Decision.DROP)})
    user.wait(lambda: "1 marked to drop" in user.text)


def test_a_mark_made_during_a_reload_is_not_lost_from_view(user):
    user.review("bay.mp4")
    file = user.view.lanes.items[1].file.id
    seen = []
    user.library.marks_changed.connect(lambda: seen.append(file in user.library.marks))
    user.library.reload()
    user.library.mark({file: Mark(Decision.DROP)})
    user.settle()
    assert len(seen) > 1
    assert all(seen)
