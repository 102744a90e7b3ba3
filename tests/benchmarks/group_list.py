"""The longest stall of the window's thread while a large library is opened, scrolled, filtered and marked.

    QT_QPA_PLATFORM=offscreen python tests/benchmarks/group_list.py [LIBRARY]

Without LIBRARY, it makes one of 50,000 groups, on a drive that is offline. It leaves LIBRARY's marks as they were.
"""

import random
import sys
import tempfile
from functools import partial
from itertools import pairwise
from pathlib import Path
from time import perf_counter

from PySide6.QtCore import QBuffer, QEventLoop, QSettings, Qt, QTimer
from PySide6.QtGui import QImage, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from provena_desktop.catalog import folders, matches, schema, settings
from provena_desktop.library.library import Library
from provena_desktop.library.scan.scanning import MATCHING_VERSION
from provena_desktop.model.match import Match, Rule, Side
from provena_desktop.model.spans import Span
from provena_desktop.ui.preferences import Preferences
from provena_desktop.ui.state.responsiveness import keep_responsive
from provena_desktop.ui.state.tasks import Pool
from provena_desktop.ui.theme import Theme
from provena_desktop.ui.window import Window

GROUPS = 50_000
TICK_MS = 5


def make_library(path):
    chance, drive, numbers = random.Random(1), path.with_name("drive"), range(1, 2 * GROUPS + 1)
    picture, jpeg = QImage(256, 144, QImage.Format.Format_RGB32), QBuffer()
    picture.fill(Qt.GlobalColor.darkCyan)
    picture.save(jpeg, "JPEG")
    facts = {"seconds": 30.0, "width": 1920, "height": 1080, "frame_rate": 25.0, "codec": "h264"}
    reading = {"seconds": 30.0, "facts": facts, "method": 1, "rate": 4.0}
    place = {"folder": 1, "modified_ns": 0, "identity": "", "links": 1}
    names = [bytes(drive / f"day {chance.randrange(300)}/clip {chance.getrandbits(32):x}.mp4") for _ in numbers]
    with Library(path) as library:
        thresholds = library.settings().thresholds
        with library.database.write() as transaction:
            folders.add(transaction, drive)
            settings.put(transaction, "matched_with", [MATCHING_VERSION, *thresholds[:3]])
            transaction.execute(
                schema.contents.insert(), [{"id": n, "sha256": f"{n:064x}", **reading} for n in numbers]
            )
            transaction.execute(
                schema.thumbnails.insert(), [{"content": n, "jpeg": jpeg.data().data()} for n in numbers]
            )
            rows = [{"content": n, "path": names[n - 1], "size": chance.randrange(10**9), **place} for n in numbers]
            transaction.execute(schema.files.insert(), rows)
            sides = [Side(n, Span(0.0, 30.0)) for n in numbers]
            pairs = zip(sides[::2], sides[1::2], strict=True)
            matches.add(transaction, [Match(a, b, Rule.MOTION_AGREES, 120, 120) for a, b in pairs])
    return path


def measure(name, window, steps):
    """Takes one step at each tick, then waits until the window has nothing left to do."""
    loop, timer, steps = QEventLoop(), QTimer(interval=TICK_MS, timerType=Qt.TimerType.PreciseTimer), iter(steps)
    ticks = [perf_counter()]

    def tick():
        ticks.append(perf_counter())
        if step := next(steps, None):
            step()
        elif all(pool.is_idle for pool in window.findChildren(Pool) if pool is not window.scanner.pool):
            loop.quit()

    timer.timeout.connect(tick)
    timer.start()
    loop.exec()
    timer.stop()
    stall = max(after - before for before, after in pairwise(ticks))
    print(f"{name:<28}{ticks[-1] - ticks[0]:8.2f} s {stall * 1000:10.0f} ms", flush=True)


def run(window):
    def press(*keys):
        return [lambda key=key: QTest.keySequence(QApplication.focusWidget(), QKeySequence(key)) for key in keys]

    def choose(text):
        return [each.trigger for menu in sidebar.findChildren(QMenu) for each in menu.actions() if each.text() == text]

    sidebar = window.review.sidebar
    bar = sidebar.list.verticalScrollBar()
    print(f"{'':<28}{'done in':>10} {'longest stall':>13}")
    measure("open", window, [])
    print(f"  {window.library.file_count:,} files, {len(window.library.review.groups):,} groups")
    measure("scroll", window, [partial(bar.setValue, bar.maximum() * step // 300) for step in range(301)])
    measure("100 groups by key", window, press(*["PgDown"] * 100))
    measure("type a filter", window, [partial(sidebar.filter.setText, text) for text in ("1", "1a", "1a2")])
    measure("clear it", window, [sidebar.filter.clear])
    for order in "By name", "Largest first":
        measure(f"sort: {order.lower()}", window, choose(order))
    for name, keys in ("mark one", ["K"]), ("keep the best of all", ["Ctrl+Shift+A", "Return"]):
        steps = window.library.undo_stack.index()
        measure(name, window, press(*keys))
        measure("  undo", window, [partial(window.library.undo_stack.setIndex, steps)])
    measure("reload", window, [window.library.reload])
    for place in range(1, window.tabs.count()):
        measure(f"page: {window.tabs.tabText(place)}", window, [partial(window.tabs.setCurrentIndex, place)])


def main(path=None):
    application = QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        library = Library(Path(path) if path else make_library(Path(folder, "library.sqlite")))
        preferences = Preferences(QSettings(f"{folder}/window.ini", QSettings.Format.IniFormat))
        keep_responsive(application)
        window = Window(library, preferences, Theme(application))
        window.come_forward()
        application.processEvents()
        run(window)
        window.finish()


if __name__ == "__main__":
    main(*sys.argv[1:])
