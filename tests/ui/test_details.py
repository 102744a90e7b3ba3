"""What the group view says of each file: its details, its standing, its labels and its filmstrip."""

import shutil

import pytest
from clips import join_clips, make_clip, piece
from exports import export
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from ui.user import cells

from provena_desktop.jobs.job import Job
from provena_desktop.library.following import add_folder, relink_folder
from provena_desktop.library.library import Library
from provena_desktop.library.scan.scanning import scan
from provena_desktop.model.content import Content, Facts
from provena_desktop.model.files import Decision, File, Mark, Stamp
from provena_desktop.model.groups import Group, Lane, Role, Tier
from provena_desktop.model.match import Change, Match, Rule, Side, exact_match
from provena_desktop.model.spans import Span
from provena_desktop.ui import theme
from provena_desktop.ui.footage import filmstrip
from provena_desktop.ui.review.chips import Chip, changes_of, fitted_chips
from provena_desktop.ui.text.names import fitted_names


@pytest.fixture(scope="module")
def scanned_shoot(tmp_path_factory):
    top = tmp_path_factory.mktemp("shoot")
    shots = [piece(11, 2, sound=1), piece(12, 2, sound=2)]
    join_clips(top / "shoot/Card A/Day 1/pier.mp4", shots, crf=16, subtitles="Hello")
    join_clips(top / "shoot/Card B/Day 1/pier.mp4", shots, crf=30, size=(160, 90))
    make_clip(top / "shoot/Card A/Day 1/lake.mp4", 13, seconds=3, sound=3, crf=16)
    make_clip(top / "shoot/Recycle Bin/lake mute.mp4", 13, seconds=3, crf=30)
    master = make_clip(top / "master.mp4", 7, 4, crf=14)
    for name, crf in ("wood one", 22), ("wood two", 22.3):
        export(master, top / f"shoot/{name}.mp4", crf=crf)
    (top / "shoot/Card A/Day 1/lake.srt").write_text("1\n00:00:00,000 --> 00:00:01,000\nHello\n")
    with Library(top / "library.sqlite") as library:
        add_folder(library, top / "shoot")
        scan(library, Job())
    return top


@pytest.fixture
def editor(scanned_shoot, tmp_path, launch):
    shutil.copytree(scanned_shoot, tmp_path, dirs_exist_ok=True)
    with Library(tmp_path / "library.sqlite") as library:
        relink_folder(library, scanned_shoot / "shoot", tmp_path / "shoot")
    return launch()


def details(user):
    model = user.view.details.table.model()
    names = [model.headerData(row, Qt.Orientation.Vertical) for row in range(model.rowCount())]
    return dict(zip(names, cells(user.view.details.table), strict=True))


def lanes(user):
    return [lane.split(" · ") for (lane,) in cells(user.view.lanes)]


def test_details_mark_what_is_better_fold_what_is_equal_and_follow_the_lanes(editor):
    editor.review("pier.mp4")
    editor.press("I")
    shown, table = details(editor), editor.view.details.table
    assert [folder.replace("\\", "/") for folder in shown["Folder"]] == ["Card A/Day 1", "Card B/Day 1"]
    assert shown["Picture size"] == ["320×180", "160×90"]
    assert [value[0] for value in shown["Subtitle track 1"]] == ["✓", "–"]
    assert "✓" not in "".join(shown["Size"] + shown["Bit rate"])
    assert "Codec" not in shown
    editor.click("Show equal rows")
    assert details(editor)["Codec"] == ["H.264", "H.264"]
    QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(table.columnViewportPosition(1) + 9, 9))
    editor.press("D")
    assert list(editor.library.marks) == [editor.view.lanes.items[1].file.id]
    editor.press("Up")
    assert table.column == 0
    editor.review("lake.mp4")
    assert details(editor)["Companions"] == ["✓ lake.srt", "–"]


def test_one_line_says_why_a_file_stays_or_may_go(editor):
    editor.review("pier.mp4")
    assert editor.view.standing.text == "The keeper, since it has the best picture."
    assert "Best picture" in lanes(editor)[0]
    editor.press("Down")
    said = editor.view.standing.text.replace("\\", "/")
    assert said == "Can go: all of it is in the one in Card A/Day 1, which has the best picture."
    editor.press("Up", "D", "Up")
    assert editor.view.standing.text.startswith("Cannot go")
    assert "Subtitles" in editor.view.standing.text
    assert "Best picture" not in lanes(editor)[0]
    editor.review(next(name for name in editor.listed if name.startswith("wood")))
    assert editor.view.standing.text.startswith("A toss-up with wood")


def test_labels_are_true_of_the_lane_that_they_are_on(editor):
    editor.review("lake.mp4")
    with_sound, mute = lanes(editor)
    assert ("Has sound" in with_sound, "Has sound" in mute) == (True, False)
    assert ("In a bin" in with_sound, "In a bin" in mute) == (False, True)
    editor.review("pier.mp4")
    assert not [lane for lane in lanes(editor) if "Has sound" in lane or "In a temporary folder" in lane]
    assert "Re-encoded" not in lanes(editor)[0]
    file = editor.view.lanes.items[1].file
    editor.library.mark({file.id: Mark(Decision.DROP)})
    editor.library.protect(file.path.parent, True)
    editor.wait(lambda: any(row.file.protected for row in editor.view.lanes.items))
    editor.view.lanes.go_to([row.file.id for row in editor.view.lanes.items].index(file.id))
    assert not [lane for lane in lanes(editor.settle()) if "Drop" in lane]
    assert editor.view.standing.text == "Cannot go. It is in a protected folder"


def test_a_change_is_put_on_the_side_that_it_was_made_to():
    whole, changes = Span(0, 4), frozenset({Change.RE_ENCODED, Change.MIRRORED, Change.RESIZED})
    sides = Side(1, whole, frozenset({Change.RE_ENCODED})), Side(2, whole, frozenset({Change.MIRRORED}))
    anchor, copy = (
        Lane(File(n, f"/{n}.mp4", n, Stamp(1, 1, "")), Content(n, "a", Facts(4)), role, [match])
        for n, role, match in (
            (1, Role.ANCHOR, exact_match(1, 4)),
            (2, Role.MEMBER, Match(*sides, Rule.MOTION_AGREES, changes=changes)),
        )
    )
    group = Group(Tier.COPIES, (anchor, copy), 0)
    assert changes_of(group, anchor) == ["Re-encoded"]
    assert changes_of(group, copy) == ["Mirrored", "Sizes differ"]


def test_chips_that_do_not_fit_are_counted(qapp):
    chips = [Chip("Re-encoded"), Chip("Found nowhere else, for a very long time indeed, and then some", warns=True)]
    assert fitted_chips(chips, 150) == [chips[0], Chip("+1", warns=True)]
    assert fitted_chips(chips, 5000) == chips


def test_long_names_that_differ_in_the_middle_are_told_apart(qapp):
    names = [f"Wedding of Anna and Ben, the highlights {cut} graded and mixed for delivery.mp4" for cut in ("v1", "v2")]
    first, second = fitted_names(names, theme.font(), 200).values()
    assert ("v1" in first, "v2" in second) == (True, True)


def test_tiles_above_one_another_show_one_moment(user):
    user.press("2")
    user.review("bay.mp4")
    tiles, tracks = user.view.lanes.tiles, [row.track for row in user.view.lanes.items]
    in_anchor = {tile: time for tile, _, time in filmstrip.moments(tiles, tracks[0])}
    trim = [(tile, time) for tile, _, time in filmstrip.moments(tiles, tracks[1]) if time is not None]
    assert len(trim) > 1
    for tile, time in trim:
        above, below = user.player.stills.at(tracks[0], in_anchor[tile]), user.player.stills.at(tracks[1], time)
        assert above.time == pytest.approx(below.time + 2, abs=0.09)


def test_details_serve_for_files_that_are_offline(editor, tmp_path):
    (tmp_path / "shoot").rename(tmp_path / "unplugged")
    editor.wait(lambda: not any(file.is_at_hand for file in editor.library.review.inventory.files.values()))
    editor.settle().review("pier.mp4")
    editor.press("I")
    assert [value[0] for value in details(editor)["Subtitle track 1"]] == ["✓", "–"]
    assert editor.view.standing.text == "Cannot go. It cannot be reached"
