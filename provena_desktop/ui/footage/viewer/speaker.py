"""Playing the two sides' sound, where this system can."""

import logging
from time import monotonic
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QIODevice, QObject, QTimer

from provena_desktop.media.recordings.soundtrack import CHANNELS, RATE
from provena_desktop.ui.footage.viewer.mixer import BLOCK, Mixer
from provena_desktop.ui.footage.viewer.reel import Reel

if TYPE_CHECKING:
    from PySide6.QtMultimedia import QAudioSink

_BYTES_A_SAMPLE = 2 * CHANNELS
# Bytes that the device holds. More rides out a busier machine, and delays a change of sides.
_BUFFER = 10 * BLOCK * _BYTES_A_SAMPLE
# Seconds for which the playhead waits for a disk or a device, before it goes on in silence.
_PATIENCE = 1.0


def open_sink(parent: QObject) -> "QAudioSink | None":
    """None where there is no sound device, or where Qt's multimedia module lacks a system library."""
    try:
        from PySide6.QtMultimedia import QAudioFormat, QAudioSink, QMediaDevices
    except ImportError as error:
        logging.getLogger(__name__).warning("Playing without sound: %s", error)
        return None
    layout = QAudioFormat()
    layout.setSampleRate(RATE)
    layout.setChannelCount(CHANNELS)
    layout.setSampleFormat(QAudioFormat.SampleFormat.Int16)
    device = QMediaDevices.defaultAudioOutput()
    if device.isNull():
        return None
    sink = QAudioSink(device, layout, parent)
    sink.setBufferSize(_BUFFER)
    return sink


class Speaker(QObject):
    """Feeds its mixer's sound to the system's output, if there is one."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._reels = Reel(self), Reel(self)
        self.mixer = Mixer(self._reels)
        self.is_missing = False
        """Whether there was no output when sound was last wanted."""
        self._sink: QAudioSink | None = None
        self._output: QIODevice | None = None
        self._waiting = b""
        self._start = self._fed_at = 0.0
        self._timer = QTimer(self, interval=20)
        self._timer.timeout.connect(self._top_up)

    @property
    def time(self) -> float | None:
        """The ruler's time that is being heard, if any is."""
        if self._sink is None or monotonic() - self._fed_at > _PATIENCE:
            return None
        unheard = self._sink.bufferSize() - self._sink.bytesFree() + len(self._waiting)
        return max(self.mixer.time - unheard / _BYTES_A_SAMPLE / RATE * self.mixer.speed, self._start)

    def start(self) -> None:
        """On the output that is the default now, since headphones come and go."""
        if self._sink is None and (sink := open_sink(self)):
            self._sink, self._output, self._fed_at = sink, sink.start(), monotonic()
            self._timer.start()
        self.is_missing = self._output is None

    def go_to(self, time: float) -> None:
        self.mixer.time = self._start = time

    def stop(self) -> None:
        self.mixer.choose((None, None), (0.0, 0.0), 0)
        if self._sink is not None:
            self._timer.stop()
            self._sink.reset()
            self._sink.deleteLater()
            self._sink, self._output, self._waiting = None, None, b""

    def close(self) -> None:
        self.stop()
        for reel in self._reels:
            reel.close()

    def _top_up(self) -> None:
        self.mixer.read_ahead()
        while self._sink and self._output and self._sink.bytesFree() >= _BYTES_A_SAMPLE:
            if not self._waiting and (block := self.mixer.next_block()) is not None:
                self._waiting = (np.clip(block, -1, 1) * 32767).astype(np.int16).tobytes()
            if not self._waiting or (written := self._output.write(self._waiting)) <= 0:
                return
            self._waiting, self._fed_at = self._waiting[written:], monotonic()
