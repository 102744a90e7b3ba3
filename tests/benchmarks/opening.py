"""Times the opening of a window for `group_list.py`, in this release or an earlier one.

    python tests/benchmarks/opening.py CHECKOUT make|open LIBRARY

It takes every name from the `group_list.py` of CHECKOUT, since modules move between releases.
"""

import json
import sys
import tempfile
from contextlib import contextmanager
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from time import perf_counter, process_time

from PySide6.QtCore import QEvent, QEventLoop, QObject, QSettings, Qt, QTimer
from PySide6.QtWidgets import QApplication

TICK_MS = 5


class Painted(QObject):
    """Notes when a list has first been painted with rows in it."""

    def __init__(self, rows):
        super().__init__(rows)
        self.rows, self.has_been = rows, False
        rows.viewport().installEventFilter(self)

    def eventFilter(self, watched, event):
        self.has_been |= event.type() == QEvent.Type.Paint and bool(self.rows.items)
        return False


def pools_of(window, pool_type):
    """All but the scan's. To search for them at each tick would slow the work that is timed."""
    return [pool for pool in window.findChildren(pool_type) if pool is not window.scanner.pool]


@contextmanager
def opened(release, path):
    """The window, and what it cost: seconds and CPU seconds from the start to each step, and the longest stall."""
    application, costs = QApplication([]), {}

    def note(step):
        costs.setdefault(step, (perf_counter() - began, process_time() - cpu_began))

    def tick():
        ticks.append(perf_counter())
        if all(each.has_been for each in lists):
            note("first screen")
        if all(pool.is_idle for pool in pools):
            window.repaint()
            note("first screen")
            note("whole list")
            loop.quit()

    with tempfile.TemporaryDirectory() as folder:
        preferences = release.Preferences(QSettings(f"{folder}/window.ini", QSettings.Format.IniFormat))
        release.keep_responsive(application)
        theme = release.Theme(application)
        began, cpu_began = perf_counter(), process_time()
        library = release.Library(path)
        note("file")
        window = release.Window(library, preferences, theme)
        lists = Painted(window.review.sidebar.list), Painted(window.review.view.lanes)
        window.come_forward()
        application.processEvents()
        loop, timer = QEventLoop(), QTimer(interval=TICK_MS, timerType=Qt.TimerType.PreciseTimer)
        pools, ticks = pools_of(window, release.Pool), [perf_counter()]
        timer.timeout.connect(tick)
        timer.start()
        loop.exec()
        timer.stop()
        yield window, costs | {"stall": max(after - before for before, after in pairwise(ticks))}
        window.finish()


def main(checkout, work, path):
    sys.path[:1] = [f"{checkout}/tests/benchmarks", checkout]
    release = import_module("group_list")
    if work == "make":
        release.make_library(Path(path))
    else:
        with opened(release, Path(path)) as (_, costs):
            print(json.dumps(costs))


if __name__ == "__main__":
    main(*sys.argv[1:])
