"""Reviewing recordings, and the videos that hold their sound."""

import shutil

import numpy as np
import pytest
from clips import footage as scenery
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from recordings import RATE, make_recording, music
from ui.user import cells

from provena_desktop.jobs.job import Job
from provena_desktop.kinds import EVERY_MEDIUM
from provena_desktop.library import following
from provena_desktop.library.library import Library
from provena_desktop.library.scan.scanning import scan
from provena_desktop.media.writer import SOUND_RATE, Encoding, write_video

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def scanned(tmp_path_factory):
    """A song, a quieter excerpt of it from 2 s on, and a video that uses it from 4.5 s on."""
    top, song = tmp_path_factory.mktemp("recordings"), music(1, 14)
    make_recording(top / "footage/song.flac", song)
    make_recording(top / "footage/excerpt.mp3", song[:, 2 * RATE : 12 * RATE] / 2, bit_rate=128_000)
    track = np.interp(4.5 + np.arange(9 * SOUND_RATE) / SOUND_RATE, np.arange(14 * RATE) / RATE, song.mean(axis=0))
    pictures = (scenery(1)(frame / 4, 160, 90) for frame in range(36))
    write_video(top / "footage/advert.mp4", pictures, Encoding(4), [track.astype(np.float32)])
    with Library(top / "library.sqlite") as library:
        following.save_folder(library, following.add_folder(library, top / "footage")._replace(media=EVERY_MEDIUM))
        scan(library, Job())
    return top


def chips(user):
    return [[chip.text for chip in row.chips] for row in user.view.lanes.items]


def test_a_copy_is_lined_up_heard_explained_and_its_original_s_loss_shown(user):
    face = user.view.recordings
    viewer, (a, b) = face.viewer, face.player.panes
    assert user.view.face is face
    assert "Levels differ" in chips(user)[1]
    assert "MP3 128 kbit/s" in user.view.labels.describe(user.view.lanes.items[1])
    assert viewer.balance.difference == pytest.approx(-6, abs=0.7)
    QTest.mouseClick(viewer.canvas, Qt.MouseButton.LeftButton, pos=QPoint(round(viewer.canvas.ruler.x_of(7)), 20))
    user.press("Right", "S", "Z")
    assert (a.time, b.time) == pytest.approx((7.1, 5.1), abs=0.05)
    assert face.player.heard == (1,)
    assert viewer.canvas.ruler.view.seconds < 2
    user.window.grab()
    user.settle()
    edges = np.linspace(3, 11, 200)
    drawn = [face.files.outlines.of(pane.track).columns(edges - shift)[:, 1] for pane, shift in ((a, 0), (b, 2))]
    assert np.corrcoef(drawn)[0, 1] > 0.95
    user.press("E")
    assert face.card.verdict.text().startswith("A copy")
    user.press("I")
    assert ["FLAC", "MP3"] in cells(user.view.details.table)
    user.press("I", "D", "Down", "K", "Ctrl+Return", "Return")
    (lost,) = user.front.shown.viewer.canvas.differences
    assert lost.span == pytest.approx((0, 2), abs=0.5)


def test_a_video_that_uses_a_song_is_placed_and_seen_and_no_rule_marks_it(user):
    user.press("5")
    assert user.view.title.text() == "2 files: song.flac, 1 that shares its sound"
    assert "B starts 4.5 s after A" in user.text
    assert "Offset +4.5 s" in chips(user)[1]
    assert user.view.recordings.player.panes[1].still
    user.press("Shift+S", "Return", "Shift+Return")
    assert user.view.recordings.player.heard == (0, 1)
    assert not user.marks


def test_an_offline_recording_keeps_its_waveform(footage, launch_scanned):
    shutil.rmtree(footage)
    user = launch_scanned()
    track = user.view.lanes.items[0].track
    user.wait(lambda: user.view.recordings.files.outlines.of(track).peak)
    assert "offline" in user.view.recordings.viewer.canvas._notice(user.view.recordings.player.panes[0])
