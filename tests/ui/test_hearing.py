"""What comes out of the viewer of recordings, into a device that only keeps it."""

import numpy as np
import pytest
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget
from recordings import make_recording
from ui.user import PATIENCE_MS

from provena_desktop.media.recordings.soundtrack import RATE
from provena_desktop.model.content import Facts
from provena_desktop.model.files import File, Stamp, Status
from provena_desktop.model.match import Match, Rule, Side
from provena_desktop.model.spans import Span
from provena_desktop.ui.footage.viewer import speaker
from provena_desktop.ui.footage.viewer.track import anchor_track, matched_track
from provena_desktop.ui.recordings import outlines
from provena_desktop.ui.recordings.viewer import WaveViewer
from provena_desktop.ui.state import open_files
from provena_desktop.ui.state.tasks import Pool


class Device(QObject):
    """Stands in for `QAudioSink` and its stream. It has room only when the test gives it some."""

    def __init__(self):
        super().__init__()
        self.heard, self.room, self.starts = b"", 0, 0

    def start(self):
        self.starts += 1
        return self

    def write(self, samples):
        taken = samples[: self.room]
        self.heard, self.room = self.heard + taken, self.room - len(taken)
        return len(taken)

    def bytesFree(self):
        return self.room

    bufferSize = bytesFree

    def reset(self):
        self.room = 0


class Listener:
    def __init__(self, qtbot, viewer, device):
        self.qtbot, self.viewer, self.player, self.device = qtbot, viewer, viewer.player, device

    def settle(self):
        self.viewer.grab()
        self.qtbot.waitUntil(lambda: all(each.is_idle for each in self.viewer.findChildren(Pool)), timeout=PATIENCE_MS)

    def show(self, a, b, time):
        self.player.show(a, b, time)
        self.viewer.start_afresh()
        self.settle()

    def listen(self, seconds):
        """The left channel."""
        self.device.heard, self.device.room = b"", round(seconds * RATE) * 4
        self.qtbot.waitUntil(lambda: not self.device.room, timeout=PATIENCE_MS)
        return np.frombuffer(self.device.heard, np.int16)[::2] / 32767


@pytest.fixture
def listener(qtbot, theme, monkeypatch):
    device, viewer = Device(), WaveViewer(QWidget(), lambda _: None, QWidget())
    monkeypatch.setattr(speaker, "open_sink", lambda _: device)
    monkeypatch.setattr(speaker, "_PATIENCE", PATIENCE_MS)
    monkeypatch.setattr("provena_desktop.ui.footage.viewer.player._CATCHING_UP", 0.001)
    viewer.resize(900, 400)
    yield Listener(qtbot, viewer, device)
    viewer.stop()
    assert not open_files._open


def glide(folder, number, start=0.0, seconds=8.0, tempo=1.0, level=0.5, status=Status.OK):
    """A tone whose pitch tells the time: 200 Hz, and 20 more for each second of the whole."""
    times = start + tempo * np.arange(round(seconds * RATE)) / RATE
    samples = level * np.sin(2 * np.pi * (200 * times + 10 * times**2) / tempo)
    path = make_recording(folder / f"{number}.wav", np.stack([samples, samples]), RATE)
    file, facts = File(number, str(path), number, Stamp(0, 0, ""), status), Facts(seconds, audible=True)
    if number == 1:
        return anchor_track(file, facts)
    match = Match(Side(1, Span(start, start + seconds * tempo)), Side(number, Span(0, seconds)), Rule.SAME_SOUND)
    return matched_track(file, facts, [match], 8)


def time_told_by(samples):
    """At their middle."""
    spectrum = np.abs(np.fft.rfft(samples * np.hanning(len(samples)), 8 * RATE))
    return (np.argmax(spectrum) / 8 - 200) / 20


@pytest.mark.parametrize("tempo", [1, 1.15])
def test_a_switch_keeps_the_place_and_the_loudness_with_no_gap_or_click(listener, tmp_path, tempo):
    listener.show(glide(tmp_path, 1), glide(tmp_path, 2, start=2, seconds=5, tempo=tempo, level=0.125), 3)
    assert listener.viewer.level.text() == "A is 12.0 dB louder"
    listener.player.toggle()
    parts = [listener.listen(0.4)]
    for side in 1, 0:
        listener.player.hear(side)
        parts.append(listener.listen(0.4))
    assert list(map(time_told_by, parts)) == pytest.approx([3.2, 3.4 + 0.2 * tempo, 3.6 + 0.4 * tempo], abs=0.03)
    assert [part.std() for part in parts] == pytest.approx([0.125 / 2**0.5] * 3, rel=0.05)
    whole = np.concatenate(parts)
    assert np.abs(np.diff(whole)).max() < 0.006  # the tone's own steepest step is 0.005
    assert np.abs(whole).reshape(-1, RATE // 100).max(axis=1).min() > 0.03
    assert listener.device.starts == 1


def test_both_sides_sound_together_and_at_their_own_loudness_if_asked(listener, tmp_path):
    listener.show(glide(tmp_path, 1), glide(tmp_path, 2, start=2, seconds=5, level=0.125), 3)
    listener.viewer.balance.set_wanted(False)
    listener.player.hear(0, 1)
    listener.player.toggle()
    assert listener.listen(0.2).max() == pytest.approx((0.5 + 0.125) / 2, abs=0.005)


def test_with_no_device_the_playhead_moves_and_the_viewer_says_so(listener, tmp_path, monkeypatch):
    monkeypatch.setattr(speaker, "open_sink", lambda _: None)
    listener.show(glide(tmp_path, 1), glide(tmp_path, 2), 7.5)
    listener.player.toggle()
    assert listener.viewer.level.text() == "No sound device"
    listener.qtbot.waitUntil(lambda: not listener.player.is_playing, timeout=PATIENCE_MS)
    assert listener.player.time > 7.5


@pytest.mark.parametrize("status", [Status.OK, Status.OFFLINE])
def test_a_side_that_cannot_be_read_says_why_and_the_other_plays(listener, tmp_path, status):
    a, b = glide(tmp_path, 1, status=status), glide(tmp_path, 2)
    a.file.path.write_bytes(b"RIFF, and no more")
    listener.show(a, b, 3)
    notice = listener.viewer.canvas._notice(listener.player.panes[0])
    assert ("cannot be played" if status is Status.OK else "offline") in notice
    listener.player.hear(0, 1)
    listener.player.toggle()
    assert time_told_by(listener.listen(0.4)) == pytest.approx(3.2, abs=0.03)


def test_a_long_view_is_drawn_from_a_few_seconds_all_along_it(listener, tmp_path, monkeypatch):
    monkeypatch.setattr(outlines, "_MOST_SECONDS", 2)
    track, known = glide(tmp_path, 1), listener.viewer.canvas.outlines
    known.want(track, [Span(0, 8)])
    listener.settle()
    assert set(known.of(track).times.astype(int)) == {0, 4}
    assert known.of(track).columns(np.linspace(0, 8, 50))[:, 0] == pytest.approx(0.5, abs=0.01)
