import errno
import threading
import time
from contextlib import contextmanager, suppress

from desk import wait_until
from platforms import IS_WINDOWS
from watchdog.observers import Observer

from provena_desktop.jobs.job import Job
from provena_desktop.library.scan.watch import watch
from provena_desktop.model.errors import Cancelled


@contextmanager
def watching(desk):
    desk.run("folders", "add", desk.footage)
    job, scans = Job(), []

    def run():
        with suppress(Cancelled):
            watch(desk.library, job, scans.append)

    thread = threading.Thread(target=run)
    thread.start()
    try:
        wait_until(lambda: scans)
        yield scans
    finally:
        job.cancel()
        thread.join()


def test_a_slow_copy_is_never_failed_and_moves_decode_nothing(desk, stock):
    desk.put("a.mp4")
    desk.scan()
    data = stock(crf=28).read_bytes()
    with watching(desk) as scans:
        (desk / "card").mkdir()
        with (desk / "card/b.mp4").open("wb", buffering=0) as file:
            for part, stall in (data[:5000], 40), (data[5000:9000], 3), (data[9000:], 0):
                file.write(part)
                for _ in range(stall):
                    assert not desk.library.failed_files()
                    time.sleep(0.1)
        wait_until(lambda: desk.pairs() == {("a.mp4", "card/b.mp4", "copy")})
        desk.mark("drop", "card/b.mp4")
        (desk / "card").rename(desk / "day 1")
        wait_until(lambda: desk.decisions() == {"day 1/b.mp4": "drop"})
        (desk / "day 1/b.mp4").unlink()
        wait_until(lambda: not desk.pairs())
    assert sum(scanned.decoded for scanned in scans) == 1


def test_too_few_watches_fall_back_to_rescans(desk, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.ENOSPC, "inotify watch limit reached")

    monkeypatch.setattr(Observer, "schedule", refuse)
    desk.put("a.mp4")
    desk.run("settings", "--rescan-minutes", 0.01)
    with watching(desk):
        desk.put("b.mp4")
        wait_until(desk.pairs)
    assert desk.pairs() == {("a.mp4", "b.mp4", "exact")}


def test_the_command_watches_until_it_is_interrupted(desk):
    desk.put("a.mp4")
    with desk.start("watch", desk.footage, stderr=-1, text=True) as process:
        next(line for line in process.stderr if "Watching" in line)
        desk.put("b.mp4")
        wait_until(desk.pairs)
        process.terminate()
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == (1 if IS_WINDOWS else 0)  # there, it is not asked
