"""Playing one file's sound, where this system can."""

import logging
from collections.abc import Generator
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QIODevice, QObject, QTimer

from provena_desktop.media.soundtrack import CHANNELS, RATE, soundtrack
from provena_desktop.ui.state.tasks import Pool

if TYPE_CHECKING:
    from PySide6.QtMultimedia import QAudioSink

_BYTES_A_SAMPLE = 2 * CHANNELS
_READ_AHEAD = RATE * _BYTES_A_SAMPLE // 2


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
    return None if device.isNull() else QAudioSink(device, layout, parent)


class Speaker(QObject):
    """Plays one file's sound from a given time, if the system has an output."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.pool = Pool(self, "sound")
        self.is_missing = False
        self._sink: QAudioSink | None = None
        self._output: QIODevice | None = None
        self._runs: Generator[bytes, None, None] | None = None
        self._waiting = b""
        self._timer = QTimer(self, interval=20)
        self._timer.timeout.connect(self._top_up)

    def play(self, path: Path, start: float) -> None:
        self.stop()
        if self._sink is None and not self.is_missing:
            self._sink = open_sink(self)
            self.is_missing = self._sink is None
        if self._sink is not None:
            self._output = self._sink.start()
            self._runs = soundtrack(path, start)
            self._timer.start()
            self._top_up()

    def stop(self) -> None:
        if self._sink is not None and self._runs is not None:
            self._timer.stop()
            self._sink.reset()
            self.pool.run(self._runs.close)
            self._runs, self._output, self._waiting = None, None, b""

    def close(self) -> None:
        self.stop()
        self.pool.close()

    def _top_up(self) -> None:
        if self._sink is None or self._output is None or (runs := self._runs) is None:
            return
        if room := min(self._sink.bytesFree(), len(self._waiting)) // _BYTES_A_SAMPLE * _BYTES_A_SAMPLE:
            self._waiting = self._waiting[max(self._output.write(self._waiting[:room]), 0) :]
        if len(self._waiting) < _READ_AHEAD and self.pool.is_idle:
            # The picture's side already says why a file cannot be read.
            self.pool.run(lambda: next(runs, b""), lambda run: self._receive(runs, run), lambda _: None)

    def _receive(self, runs: Generator[bytes, None, None], run: bytes) -> None:
        if runs is self._runs and run:
            self._waiting += run
            self._top_up()
