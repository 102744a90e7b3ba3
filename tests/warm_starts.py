"""Workers that have already loaded the program, since loading takes longer than most tests' work."""

import multiprocessing
import multiprocessing.forkserver
import os

from provena_desktop.jobs import workers

_LOADED = (
    *("kinds.video.prove", "kinds.video.compare", "kinds.video.fingerprint.take", "kinds.video.verify.walk"),
    *("media.parts", "library.scan.scanning", "library.apply.applying"),
)
_MOST_KEPT = 6


class WarmStarts:
    """Stands in for a multiprocessing context.

    A warm worker would miss what a test has put in the environment, such as its own S3 server's address, so such a
    test's workers are spawned, as the program's are.
    """

    def __init__(self):
        multiprocessing.set_forkserver_preload(
            ["pytest", "threadpoolctl", *(f"provena_desktop.{name}" for name in _LOADED)]
        )
        multiprocessing.forkserver.ensure_running()

    def begin_test(self, monkeypatch):
        self._environment = _environment()
        monkeypatch.setattr(workers, "_spawning", self)

    def __getattr__(self, name):
        return getattr(
            multiprocessing.get_context("forkserver" if _environment() == self._environment else "spawn"), name
        )


class KeptWorkers:
    """Where no process can fork, a pool's idle workers are kept for the next pool that has the same surroundings."""

    def __init__(self):
        self._kept, self._start, self._stop = [], workers._Worker, workers.Workers.stop

    def begin_test(self, monkeypatch):
        monkeypatch.setattr(workers, "_Worker", self._take)
        monkeypatch.setattr(workers.Workers, "stop", lambda pool: self._keep(pool))

    def _take(self):
        surroundings = _environment(), os.getcwd()  # noqa: PTH109
        for worker in self._kept[:]:
            if worker.surroundings == surroundings:
                self._kept.remove(worker)
                return worker
        worker = self._start()
        worker.surroundings = surroundings
        return worker

    def _keep(self, pool):
        self._kept += [worker for worker in pool._idle if worker.slowness == 1]
        pool._idle = [worker for worker in pool._idle if worker.slowness != 1] + self._kept[:-_MOST_KEPT]
        del self._kept[:-_MOST_KEPT]
        self._stop(pool)


def _environment():
    return {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "PYTEST_", "PROVENA_"))}
