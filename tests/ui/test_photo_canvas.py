"""The photo viewer's geometry and decoding, on pairs whose warp is known exactly."""

import random
import threading

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageFilter
from PySide6.QtCore import QPoint, QPointF, QSizeF, Qt
from PySide6.QtGui import QImage, QTransform, QWheelEvent
from PySide6.QtTest import QTest

from provena_desktop.media.photos import decoding
from provena_desktop.media.photos.profiles import coded_profile, converted
from provena_desktop.model.content import Facts
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.files import File, Stamp, Status
from provena_desktop.model.framing import Framing, Warp
from provena_desktop.model.match import Match, Rule, Side
from provena_desktop.model.spans import Span
from provena_desktop.ui.photos import layers, pictures
from provena_desktop.ui.photos.canvas import PhotoCanvas, PhotoView
from provena_desktop.ui.photos.loupe import Loupe
from provena_desktop.ui.photos.pair import PhotoPair, Subject, matched_pair
from provena_desktop.ui.state.open_files import kept_closed
from provena_desktop.ui.state.tasks import Pool

WIDTH, HEIGHT = 1200, 800


@pytest.fixture(scope="module")
def picture():
    noise = np.random.default_rng(1).integers(0, 256, (HEIGHT // 4, WIDTH // 4, 3), np.uint8)
    return Image.fromarray(noise).resize((WIDTH, HEIGHT), Image.Resampling.NEAREST).filter(ImageFilter.BoxBlur(1))


@pytest.fixture
def canvas(qtbot):
    qtbot.addWidget(canvas := PhotoCanvas(pool := Pool(None, "photos"), lambda content: None))
    canvas.resize(610, 300)
    yield canvas
    pool.close()


def saved(path, image, status=Status.OK, **options):
    image.save(path, **options)
    return Subject(File(1, str(path), 1, Stamp(1, 1, ""), status), Facts(0, *image.size))


def paired(a, b, warp):
    nowhere = Side(1, Span(0, 0))
    return matched_pair(a, b, Match(nowhere, nowhere, Rule.SAME_EXPOSURE, framing=Framing(warp=warp)))


def pixels_of(image):
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    return np.array(image.constBits(), int).reshape(image.height(), image.width(), 4)[..., :3]


def painted(qtbot, canvas):
    """Painting asks for pictures, so it is repeated until it asks for none."""
    while True:
        image = canvas.grab().toImage()
        if canvas.pictures.pool.is_idle:
            return pixels_of(image)
        qtbot.waitUntil(lambda: canvas.pictures.pool.is_idle)


@pytest.mark.parametrize(
    ("edit", "warp"),
    [
        (lambda image: image.crop((303, 101, 903, 701)), Warp(2, 0, -303 / 600, 0, 8 / 6, -101 / 600)),
        (lambda image: image.transpose(Image.Transpose.FLIP_LEFT_RIGHT), Warp(-1, 0, 1, 0, 1, 0)),
        (lambda image: image.transpose(Image.Transpose.ROTATE_90), Warp(0, 1, 0, -1, 0, 1)),
    ],
)
def test_an_edit_differs_nowhere_once_lined_up(qtbot, canvas, picture, tmp_path, edit, warp):
    canvas.show_pair(paired(saved(tmp_path / "a.bmp", picture), saved(tmp_path / "b.bmp", edit(picture)), warp))
    canvas.view = PhotoView.DIFFERENCE
    middle = np.s_[100:200, 230:380]
    assert painted(qtbot, canvas)[middle].mean() < 8
    canvas.adjust(Loupe.zoom_to_real_pixels)
    assert painted(qtbot, canvas)[middle].max() <= 8
    canvas.loupe.lines_up = False
    assert painted(qtbot, canvas)[middle].mean() > 60


def test_a_crop_is_drawn_on_its_source(qtbot, canvas, tmp_path):
    grey = Image.new("RGB", (WIDTH, HEIGHT), (200, 200, 200))
    half = saved(tmp_path / "b.png", grey.crop((0, 0, WIDTH // 2, HEIGHT)))
    canvas.show_pair(paired(saved(tmp_path / "a.png", grey), half, Warp(xx=2)))
    assert canvas.pair.coverages == pytest.approx((0.5, 1))
    kept, edge, lost, in_b, beside_b = painted(qtbot, canvas)[150, [75, 150, 225, 385, 535]]
    assert kept[0] == in_b[0] == 200 > lost[0] > 100 > beside_b[0]
    assert edge[2] > edge[0] + 100


def test_zoom_reaches_the_files_own_pixels_and_both_sides_pan(qtbot, canvas, picture, tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "_FIRST_PIXELS", 100_000)
    a, b = (saved(tmp_path / name, picture, quality=95) for name in ("a.jpg", "b.jpg"))
    canvas.show_pair(PhotoPair((a, b), QTransform()))
    painted(qtbot, canvas)
    assert canvas.pictures.layers[a].finest_first[0].width < WIDTH
    QTest.mouseDClick(canvas, Qt.MouseButton.LeftButton, pos=QPoint(150, 150))
    QTest.mousePress(canvas, Qt.MouseButton.LeftButton, pos=QPoint(450, 150))
    QTest.mouseMove(canvas, QPoint(420, 130))
    QTest.mouseRelease(canvas, Qt.MouseButton.LeftButton)
    shown, real = painted(qtbot, canvas), np.asarray(Image.open(tmp_path / "a.jpg"))[310:570, 480:780]
    assert np.abs(shown[40:, :300] - real).max() <= 2
    assert (shown[40:, 310:] == shown[40:, :300]).all()


def test_the_wheel_zooms_on_what_it_points_at(canvas, picture, tmp_path):
    canvas.show_pair(PhotoPair((saved(tmp_path / "a.bmp", picture),)))
    canvas.adjust(lambda loupe: loupe.zoom_by(2))
    at = QPointF(400, 90)
    before = canvas.loupe.placing(0).inverted()[0].map(at)
    nothing = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False
    canvas.wheelEvent(QWheelEvent(at, at, QPoint(), QPoint(0, 360), *nothing))
    assert canvas.loupe.magnification(0) > 1.5
    assert (canvas.loupe.placing(0).map(before) - at).manhattanLength() <= 2


@pytest.mark.parametrize("seed", range(20))
def test_no_zoom_or_pan_parts_the_sides_or_leaves_the_pictures(seed):
    chance, loupe = random.Random(seed), Loupe()
    loupe.sizes = [QSizeF(chance.randint(20, 9000), chance.randint(20, 9000)) for _ in "AB"]
    loupe.b_onto_a = QTransform().translate(0.2, 0.1).rotate(chance.uniform(-9, 9)).scale(*[chance.uniform(0.2, 2)] * 2)
    loupe.pane, loupe.density = QSizeF(500, 400), chance.choice([1, 1.5, 2])
    for _ in range(30):
        side, at = chance.randrange(2), QPointF(chance.uniform(0, 500), chance.uniform(0, 400))
        loupe.zoom_by(2 ** chance.uniform(-3, 3), side, at)
        loupe.pan(QPointF(chance.gauss(0, 900), chance.gauss(0, 900)), side)
        in_a = loupe.b_onto_a.map(loupe.focus(1))
        assert (in_a - loupe.focus(0)).manhattanLength() < 1e-6
        assert -0.5 < in_a.x() < 3
        assert -0.5 < in_a.y() < 3


def test_a_photo_is_shown_upright_and_in_srgb(tmp_path):
    stored = Image.new("RGB", (60, 40), (200, 60, 40))
    stored.paste((0, 0, 0), (0, 0, 30, 40))
    (tags := Image.Exif())[ExifTags.Base.Orientation] = 6
    wide_gamut = coded_profile(12, 13)
    subject = saved(tmp_path / "a.png", stored, exif=tags, icc_profile=wide_gamut)
    shown = pixels_of(layers.decode_layers(subject, 10**6, QPointF()).finest_first[0].image)
    assert shown.shape == (60, 40, 3)
    assert shown[5, 20].max() == 0
    assert list(shown[50, 20]) == list(converted(np.uint8([[[200, 60, 40]]]), wide_gamut)[0, 0]) != [200, 60, 40]


def test_a_huge_photo_is_held_only_around_the_view(qtbot, canvas, picture, tmp_path, monkeypatch):
    monkeypatch.setattr(layers, "_WINDOW", 400)
    canvas.resize(150, 150)
    canvas.show_pair(PhotoPair((subject := saved(tmp_path / "a.bmp", picture),)))
    canvas.adjust(Loupe.zoom_to_real_pixels)
    painted(qtbot, canvas)
    canvas.adjust(lambda loupe: loupe.pan(QPointF(5000, 5000)))
    assert (painted(qtbot, canvas)[40:] == np.asarray(picture)[-110:, -150:]).all()
    assert max(layer.pixels for layer in canvas.pictures.layers[subject].finest_first) <= 400**2


def test_a_decoder_that_has_no_more_pixels_is_not_asked_again(qtbot, canvas, picture, tmp_path, monkeypatch):
    asked, decode = [], decoding.decode_photo
    monkeypatch.setattr(decoding, "decode_photo", lambda path, pixels: asked.append(pixels) or decode(path, 10_000))
    canvas.show_pair(PhotoPair((saved(tmp_path / "a.jpg", picture),)))
    canvas.adjust(Loupe.zoom_to_real_pixels)
    for _ in range(3):
        canvas.grab()
        qtbot.waitUntil(lambda: canvas.pictures.pool.is_idle)
    assert len(asked) == 1


def test_a_side_says_why_it_has_no_picture(qtbot, canvas, picture, tmp_path):
    small = picture.resize((30, 20))
    spoilt, away = saved(tmp_path / "a.jpg", small), saved(tmp_path / "b.jpg", small, Status.OFFLINE)
    spoilt.file.path.write_bytes(b"\xff\xd8\xff")
    canvas.show_pair(PhotoPair((spoilt, away)))
    painted(qtbot, canvas)
    assert canvas.notice(spoilt).startswith("This file cannot be shown: it")
    assert "offline" in canvas.notice(away)
    assert not canvas.pictures.layers


def test_a_move_waits_for_a_decode_and_no_decode_starts_during_it(picture, tmp_path, monkeypatch):
    subject, decode, events = saved(tmp_path / "a.png", picture.resize((30, 20))), decoding.decode_photo, []
    begun, asked = threading.Event(), threading.Event()

    def slowly(*arguments):
        begun.set()
        asked.wait()
        events.append("decoded")
        return decode(*arguments)

    monkeypatch.setattr(decoding, "decode_photo", slowly)
    (reader := threading.Thread(target=layers.decode_layers, args=(subject, 1, QPointF()))).start()
    begun.wait()
    with kept_closed(subject.file.path, lambda path: None, asked.set):
        events.append("moved")
        with pytest.raises(Unreadable, match="being moved"):
            layers.decode_layers(subject, 1, QPointF())
    reader.join()
    assert events == ["decoded", "moved"]
