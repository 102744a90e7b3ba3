"""Dragging, seeking and playing two 1080p H.264 files, beside a bare PyAV seek and decode of both.

    QT_QPA_PLATFORM=offscreen python tests/benchmarks/viewer.py CLIP

CLIP is any video of ten seconds or more. It needs ffmpeg, which makes the two files from it.
"""

import random
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

import av
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from provena_desktop.model.content import Facts
from provena_desktop.model.files import File, Stamp
from provena_desktop.model.match import Match, Rule, Side
from provena_desktop.model.spans import Span
from provena_desktop.ui.footage.viewer.track import anchor_track, matched_track
from provena_desktop.ui.footage.viewer.viewer import Viewer
from provena_desktop.ui.state.responsiveness import keep_responsive

SECONDS, TRIM, RATE = 10, 2, 30
REFRESH = 1 / 60


def encode(source, target, start):
    picture = ["-vf", f"fps={RATE},scale=1920:1080,trim={start}:{SECONDS},setpts=PTS-STARTPTS", "-pix_fmt", "yuv420p"]
    coding = ["-c:v", "libx264", "-preset", "veryfast", "-g", "60", "-an"]
    subprocess.run(["ffmpeg", "-v", "error", "-i", source, *picture, *coding, target], check=True)
    return target


def tracks(paths):
    files = [File(number, str(path), number, Stamp(0, 0, "")) for number, path in enumerate(paths, start=1)]
    facts = [Facts(seconds, 1920, 1080, RATE) for seconds in (SECONDS, SECONDS - TRIM)]
    match = Match(Side(1, Span(TRIM, SECONDS)), Side(2, Span(0, SECONDS - TRIM)), Rule.MOTION_AGREES)
    return anchor_track(files[0], facts[0]), matched_track(files[1], facts[1], [match], SECONDS)


def wait(seconds, signal=None, is_done=None):
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop, loop.quit)
    connection = signal and signal.connect(lambda: is_done() and loop.quit())
    loop.exec()
    if signal:
        signal.disconnect(connection)


def bare_seek(container, time):
    container.seek(round(time * av.time_base))
    return next(frame for frame in container.decode(video=0) if frame.time + 1 / RATE > time)


def measure_seeks(viewer, paths, times):
    player, ours, bare = viewer.player, [], []
    with av.open(paths[0]) as a, av.open(paths[1]) as b:
        for time in times:
            start = perf_counter()
            bare_seek(a, time), bare_seek(b, time - TRIM)
            bare.append(perf_counter() - start)
            start = perf_counter()
            player.seek(time)
            wait(10, player.changed, lambda: all(pane.is_exact for pane in player.panes))
            viewer.canvas.repaint()
            ours.append(perf_counter() - start)
    print(
        f"exact frame: {statistics.mean(ours) * 1000:.0f} ms, bare PyAV {statistics.mean(bare) * 1000:.0f} ms,", end=" "
    )
    print(f"ratio {sum(ours) / sum(bare):.2f} (at most 1.5)")


def measure_drag(viewer):
    player, delays, errors = viewer.player, [], []
    for step in range(240):
        start = perf_counter()
        player.seek(TRIM + (SECONDS - TRIM) * abs(step % 120 - 60) / 61)
        viewer.canvas.repaint()
        delays.append(perf_counter() - start)
        errors.append(max(abs(pane.still.time - pane.time) for pane in player.panes))
        wait(REFRESH)
    slow = statistics.quantiles(delays, n=20)[-1]
    print(f"drag: a picture in {statistics.median(delays) * 1000:.1f} ms, 95% within {slow * 1000:.1f} ms", end=" ")
    print(f"(two refreshes are {2000 * REFRESH:.0f} ms); a median {statistics.median(errors):.2f} s off")


def measure_playback(viewer):
    player, shown = viewer.player, set()

    def note():
        if all(pane.is_exact for pane in player.panes):
            shown.add(tuple(pane.still.time for pane in player.panes))

    player.seek(TRIM)
    player.toggle()
    wait(6, player.changed, note)
    played = player.time - TRIM
    player.pause()
    apart = max(abs(a - TRIM - b) for a, b in shown) * RATE
    print(f"playback: {played:.1f} s in 6 s, {len(shown) / 6:.0f} pairs a second, at most {apart:.1f} frames apart (1)")


def main(source):
    application = QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        paths = [encode(source, Path(folder, f"{start}.mp4"), start) for start in (0, TRIM)]
        keep_responsive(application)
        viewer = Viewer(QWidget(), lambda video: None, QWidget())
        viewer.resize(1060, 420)
        viewer.show()
        viewer.player.show(*tracks(paths), TRIM)
        for track in viewer.player.tracks:  # as the lanes' filmstrips do
            viewer.player.stills.want(track, [second + 0.5 for second in range(int(track.facts.seconds))])
        while not viewer.player.stills.pool.is_idle:
            wait(0.1)
        chance = random.Random(1)
        measure_seeks(viewer, paths, [chance.uniform(TRIM, SECONDS - 0.1) for _ in range(30)])
        measure_drag(viewer)
        measure_playback(viewer)
        viewer.player.close()


if __name__ == "__main__":
    main(sys.argv[1])
