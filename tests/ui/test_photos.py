"""Cleaning a folder of photos and clips in the window."""

import re
import shutil

import pytest
from clips import make_clip
from PIL import Image
from PySide6.QtCore import QRectF, Qt
from PySide6.QtTest import QTest
from ui.user import cells

from provena_desktop.demo.photos import draw_photos
from provena_desktop.jobs.job import Job
from provena_desktop.library.following import add_folder, relink_folder, set_media
from provena_desktop.library.library import Library
from provena_desktop.library.scan.scanning import scan
from provena_desktop.media.seeker import Seeker
from provena_desktop.model.files import Decision
from provena_desktop.ui.photos.canvas import PhotoView

OF_FOOTAGE = re.compile(r"(?<![\d:])0:00|\bseconds?\b|\b0 s\b|video|footage|frame rate|bit rate", re.IGNORECASE)


@pytest.fixture(scope="session")
def scanned_card(tmp_path_factory):
    """The demo's photos, and a clip with an exact copy."""
    top = tmp_path_factory.mktemp("mixed")
    draw_photos(card := top / "card")
    shutil.copy(make_clip(card / "Camera/bay.mp4", 1, seconds=2), card / "Shared/bay copy.mp4")
    with Library(top / "library.sqlite") as library:
        add_folder(library, card)
        set_media(library, [card], "all")
        scan(library, Job())
    return top


@pytest.fixture
def card(scanned_card, tmp_path):
    shutil.copytree(scanned_card, tmp_path, dirs_exist_ok=True)
    with Library(tmp_path / "library.sqlite") as library:
        relink_folder(library, scanned_card / "card", tmp_path / "card")
    return tmp_path / "card"


@pytest.fixture
def user(card, launch):
    return launch()


def go_to(user, name):
    user.view.lanes.go_to([row.file.path.name for row in user.view.lanes.items].index(name))
    user.settle()


def sides(canvas):
    return [subject.file.path.name for subject in canvas.pair.subjects]


def test_photos_are_marked_in_a_grid_applied_and_put_back(user, card):
    user.press("2")
    user.review("Lagoon.jpg")
    grid = user.view.photos.files
    assert user.view.lanes is grid
    assert grid.hasFocus()
    go_to(user, "Lagoon (small).jpg")
    assert "Shared · 640×360 · JPEG" in cells(grid)[grid.row][0]
    button = grid.button_area(QRectF(grid.visualRect(grid.currentIndex())), Decision.DROP)
    QTest.mouseClick(grid.viewport(), Qt.MouseButton.LeftButton, pos=button.center().toPoint())
    user.settle().press("Home", "K", "D", "I")
    assert user.marks == {"Lagoon.jpg": "keep", "Lagoon copy.jpg": "drop", "Lagoon (small).jpg": "drop"}
    said = [user.text, cells(grid), cells(user.sidebar.list), cells(user.view.details.table)]
    user.press("Ctrl+Return")
    said += [user.text, cells(user.front.table)]
    user.click("Move 2 files")
    assert not list(card.glob("Shared/Lagoon*"))
    user.press("Ctrl+7")
    said += [user.text]
    user.click("Undo")
    assert len(list(card.glob("Shared/Lagoon*"))) == 2
    assert not OF_FOOTAGE.findall(str(said))


def test_each_medium_has_its_own_view_and_keys_and_can_be_listed_alone(user):
    assert set(user.listed) == {"Lagoon.jpg", "bay.mp4"}
    user.review("Lagoon.jpg")
    canvas = user.view.photos.viewer.canvas
    user.press("Z", "Space")
    assert (canvas.loupe.magnification(0), canvas.view, canvas.front) == (pytest.approx(1), PhotoView.FLICKER, 1)
    user.review("bay.mp4")
    user.press("Z")
    assert user.view.lanes is user.view.footage.files
    assert user.view.lanes.hasFocus()
    assert user.view.footage.viewer.canvas.zoom > 1
    assert not canvas.pictures.layers
    user.choose("Photos only")
    assert user.listed == ["Lagoon.jpg"]
    user.press("Ctrl+6")
    report = user.window.report
    assert cells(report.lists[3]) == [["bay.mp4 · 1 file · 2 s"]]
    user.click("Photos")
    assert cells(report.lists[3])[0] == ["Lagoon.jpg · 3 photos"]
    assert not OF_FOOTAGE.findall(str([user.text, *map(cells, report.lists)]))
    user.press("Ctrl+4")
    files = user.window.library_page.files
    files.media.setCurrentText("Videos")
    assert {file.path.suffix for file in user.settle() and files.table.items} == {".mp4"}


def test_a_retouched_place_is_drawn_and_shown_as_a_loss(user):
    user.review("Dunes.jpg")
    canvas = user.view.photos.viewer.canvas
    (place,) = canvas.places
    assert place.contains(820 / 1280, 300 / 720)
    assert place.width() < 0.25
    user.press("]")
    assert place.contains(canvas.loupe.focus(1))
    user.press("X")
    assert "both stay" in user.text
    assert user.front.explanation.viewer.canvas.places
    assert not OF_FOOTAGE.findall(user.text)
    user.press("Escape")
    go_to(user, "Dunes, retouched.jpg")
    user.press("D", "Ctrl+Return")
    user.click("See what")
    shown = user.front.shown.viewer.canvas
    assert sides(shown) == ["Dunes, retouched.jpg", "Dunes.jpg"]
    assert shown.places[0].intersects(place)


def test_a_burst_is_one_set_and_the_zoom_holds_from_frame_to_frame(user, card):
    user.press("4")
    canvas = user.view.photos.viewer.canvas
    assert len(user.listed) == 1
    assert [text.split(" · ")[0] for (text,) in cells(user.view.lanes) if "Sharpest" in text] == ["Take-off 2.jpg"]
    assert user.view.lanes.current.file.path.name == "Take-off 2.jpg"
    user.press("Z", "Alt+Right")
    focus, seen = canvas.loupe.focus(0), set()
    for key in "Home", "Down", "Right", "Up":
        user.press(key)
        seen.add(tuple(sides(canvas)))
        assert (canvas.loupe.focus(0) - focus).manhattanLength() < 0.005
    assert seen == {("Take-off 2.jpg", "Take-off 1.jpg"), ("Take-off 2.jpg", "Take-off 3.jpg")}
    go_to(user, "Take-off 2.jpg")
    user.press("Shift+Return", "Ctrl+Return")
    user.click("See what")
    assert sides(user.front.shown.viewer.canvas) == ["Take-off 1.jpg", "Take-off 2.jpg"]
    user.press("Esc")
    user.click("See all 2 of this group")
    user.press("Down")
    assert sides(user.front.shown.viewer.canvas) == ["Take-off 3.jpg", "Take-off 2.jpg"]
    user.press("Return")
    user.click("Lose these and drop 2 files")
    user.click("Move 2 files")
    assert [path.name for path in card.rglob("Take-off*")] == ["Take-off 2.jpg"]


def test_a_photo_is_looked_up_and_so_is_the_frame_of_a_clip(user, card, tmp_path):
    Image.open(card / "Camera/Dunes.jpg").resize((800, 450)).save(tmp_path / "mine.jpg")
    seeker = Seeker(card / "Camera/bay.mp4")
    Image.fromarray(seeker.picture_at(1.0).rgb(320, 180)).save(tmp_path / "frame.png")
    seeker.close()
    page = user.window.lookup
    user.press("Ctrl+5")
    page.look_up(tmp_path / "mine.jpg")
    assert "Dunes.jpg" in user.settle().text + str(cells(page.view.lanes))
    assert not OF_FOOTAGE.findall(user.text + str(cells(page.view.lanes)))
    page.look_up(tmp_path / "frame.png")
    user.settle()
    canvas = page.view.photos.viewer.canvas
    frame = canvas.pair.subjects[1]
    assert (frame.file.path.suffix, frame.time) == (".mp4", pytest.approx(1, abs=0.3))
    assert "A is the frame of B at 0:0" in user.text
    user.wait(lambda: frame in canvas.pictures.layers)


def test_a_folder_is_read_for_the_media_that_are_ticked_until_the_user_includes_more(launch, scanned_card, tmp_path):
    (folder := tmp_path / "new").mkdir()
    for name in "a.png", "b.png":
        Image.linear_gradient("L").save(folder / name)
    user = launch()
    user.press("Ctrl+O")
    user.pick(folder)
    user.click("Photos")
    user.click("Recordings")
    user.click("Add and scan")
    user.wait(lambda: "passed over 2 photos" in user.text)
    user.library.add_folders([folder])
    assert [each.media for each in user.settle().library.folders] == [("video",)]
    user.click("Include them")
    user.wait(lambda: user.listed)
    assert not user.settle().window.banner.isVisible()
