"""How soon a large library's first groups show, and the longest stall while it is scrolled, filtered and marked.

    QT_QPA_PLATFORM=offscreen python tests/benchmarks/group_list.py [LIBRARY | --against CHECKOUT] [--small-copies]

Without LIBRARY, it makes one of 50,000 groups, on a drive that is offline. It leaves LIBRARY's marks as they were.
CHECKOUT is ef31d83, with its C modules built. It then makes the library, and opens it before this release does.
"""

import argparse
import json
import random
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from functools import partial
from itertools import pairwise
from pathlib import Path
from time import perf_counter

from opening import TICK_MS, opened, pools_of
from PySide6.QtCore import QBuffer, QEventLoop, Qt, QTimer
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

__all__ = ["Library", "Pool", "Preferences", "Theme", "Window", "keep_responsive", "make_library"]  # for opening.py

GROUPS = 50_000
HERE = Path(__file__).resolve().parent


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
    pools, ticks = pools_of(window, Pool), [perf_counter()]

    def tick():
        ticks.append(perf_counter())
        if step := next(steps, None):
            step()
        elif all(pool.is_idle for pool in pools):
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
    print(f"\n{window.library.summary.file_count:,} files, {len(window.library.review.groups):,} groups")
    print(f"{'':<28}{'done in':>10} {'longest stall':>13}")
    measure("scroll", window, [partial(bar.setValue, bar.maximum() * step // 300) for step in range(301)])
    measure("100 groups by key", window, press(*["PgDown"] * 100))
    measure("type a filter", window, [partial(sidebar.filter.setText, text) for text in ("1", "1a", "1a2")])
    measure("clear it", window, [sidebar.filter.clear])
    for order in "By name", "Largest first":
        measure(f"sort: {order.lower()}", window, choose(order))
    for name, keys in ("dismiss one", ["N"]), ("mark one", ["K"]), ("keep the best of all", ["Ctrl+Shift+A", "Return"]):
        steps = window.library.undo_stack.index()
        measure(name, window, press(*keys))
        measure("  undo", window, [partial(window.library.undo_stack.setIndex, steps)])
    measure("reload", window, [window.library.reload])
    for place in range(1, window.tabs.count()):
        measure(f"page: {window.tabs.tabText(place)}", window, [partial(window.tabs.setCurrentIndex, place)])


def in_release(checkout, work, path):
    command = sys.executable, HERE / "opening.py", checkout, work, path
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout or "{}")


def execute(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


def show_opening(name, costs, peer):
    """Times are from before the library's file is opened."""
    steps = "".join(f"{costs[step][0]:7.2f} ({costs[step][1]:5.2f})" for step in ("file", "first screen", "whole list"))
    share = f"{costs['first screen'][0] / peer['first screen'][0]:14.2f}" if peer else ""
    print(f"{name:<16}{steps}{costs['stall'] * 1000:12.0f} ms{share}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("library", nargs="?", type=Path)
    parser.add_argument("--against", type=Path, metavar="CHECKOUT")
    parser.add_argument("--small-copies", action="store_true", help="the worst case: sizes say little of the order")
    options = parser.parse_args()
    if options.library and options.against:
        parser.error("--against makes its own library")
    with tempfile.TemporaryDirectory() as folder:
        path = options.library or Path(folder, "library.sqlite")
        if not options.library:
            in_release(options.against or HERE.parents[1], "make", path)
            if options.small_copies:
                execute(path, "UPDATE files SET size = size / 10, modified_ns = 1 WHERE video % 2 = 0")
        titles = "file opened", "first screen", "whole list", "longest stall", "of ef31d83's" * bool(options.against)
        print(f"{'Seconds (CPU)':<16}", *(f"{title:>14}" for title in titles))
        if peer := options.against and in_release(options.against, "open", path):
            show_opening("ef31d83", peer, peer)
            # Or the window's scan would match again what an earlier release matched, from fingerprints that it lacks.
            matched = f"json_replace(value, '$[0]', {MATCHING_VERSION})"
            execute(path, f"UPDATE settings SET value = {matched} WHERE name = 'matched_with'")
        show_opening("first opening", in_release(HERE.parents[1], "open", path), peer)
        with opened(sys.modules[__name__], path) as (window, costs):
            show_opening("second opening", costs, peer)
            run(window)


if __name__ == "__main__":
    main()
