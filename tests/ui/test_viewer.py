import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest


def grey(image):
    image = image.scaled(320, 180).convertToFormat(QImage.Format.Format_Grayscale8)
    return np.array(image.constBits(), float).reshape(180, 320)


def gap(player):
    a, b = (grey(pane.still.image) for pane in player.panes)
    return np.abs(a - b).mean()


def drag(user, *times):
    ruler = user.view.lanes.ruler
    points = [QPoint(round(ruler.x_of(time)), 10) for time in times]
    QTest.mousePress(ruler, Qt.MouseButton.LeftButton, pos=points[0])
    for point in points:
        QTest.mouseMove(ruler, point)
    QTest.mouseRelease(ruler, Qt.MouseButton.LeftButton, pos=points[-1])
    user.settle()


def test_scrubbing_a_trim_shows_the_same_picture_on_both_sides(user):
    user.review("bay.mp4")
    before = grey(user.player.panes[0].still.image)
    drag(user, 2.2, 3.0, 4.5)
    a, b = user.player.panes
    assert a.still.time == pytest.approx(4.5, abs=0.05)
    assert b.still.time == pytest.approx(a.still.time - 2, abs=0.001)
    assert gap(user.player) < np.abs(before - grey(a.still.image)).mean() / 4


def test_a_side_with_no_footage_says_so(user):
    user.review("bay.mp4")
    drag(user, 1.0)
    assert user.player.panes[1].piece is None
    assert "A and B do not match here" in user.text


def test_keys_step_by_frame_and_jump_to_the_edges(user):
    user.review("bay.mp4")
    a = user.player.panes[0]
    start = a.still.time
    user.press("Right", "Right", "Left")
    assert a.still.time == pytest.approx(start + 1 / 25)
    user.press("]")
    assert a.still.time == pytest.approx(5, abs=0.2)
    user.press("[")
    assert a.still.time == pytest.approx(2, abs=0.2)


def test_playing_keeps_the_sides_in_step_and_loops(user):
    user.review("bay.mp4")
    drag(user, 4.4)
    shown = []
    panes = user.player.panes
    user.player.changed.connect(
        lambda: shown.append([p.still.time for p in panes]) if all(p.is_exact and p.piece for p in panes) else None
    )
    user.press("R")
    QTest.keyClick(user.view.lanes, Qt.Key.Key_Space)
    user.wait(lambda: len(shown) > 3 and shown[-1][0] < 4)
    user.press("Space")
    assert not user.player.is_playing
    assert max(abs(a - b - 2) for a, b in shown) < 1 / 25


def test_the_difference_of_a_mirrored_copy_is_dark_once_lined_up(user):
    user.review("canyon.mp4")
    canvas = user.view.footage.viewer.canvas
    user.press("V", "V")
    lined_up = grey(canvas.grab().toImage())[40:, 120:200].mean()
    user.press("L")
    assert lined_up < grey(canvas.grab().toImage())[40:, 120:200].mean() / 3


def test_any_two_lanes_can_be_a_and_b(user):
    user.review("bay.mp4")
    user.press("Down", "A", "Down")
    assert [track.file.path.name for track in user.player.tracks] == ["bay trim.mp4", "reel.mp4"]
    drag(user, 4.3)
    assert gap(user.player) < 5


def test_evidence_names_the_rule_and_plots_the_votes(user):
    user.review("bay.mp4")
    user.press("E")
    evidence = user.view.footage.card
    assert evidence.verdict.text().startswith("A copy")
    (votes,) = evidence.votes.curves
    assert votes.x[np.argmax(votes.y)] == pytest.approx(-2, abs=0.3)
    assert evidence.distances.curves


def test_any_two_files_are_explained(user, footage):
    user.review("bay.mp4")
    user.press("X")
    assert len(user.front.explanation.matches.items) == 1
    user.click("Choose B")
    user.pick(footage / "camera/alone.mp4")
    assert "No match" in user.text
    assert "Usable samples" in user.text


def test_turning_pages_leaves_every_command_working(user):
    before = [command.text() for command in user.view.footage.viewer.transport.actions()]
    user.press("Ctrl+5", "Ctrl+6", "Ctrl+1", "R")
    assert [command.text() for command in user.view.footage.viewer.transport.actions()] == before
    assert user.player.loops
