"""Starting workers from a process that has loaded the program, since loading takes longer than most tests' work."""

import multiprocessing
import multiprocessing.forkserver
import os

_LOADED = (
    *("kinds.video.prove", "kinds.video.compare", "kinds.video.fingerprint.take", "kinds.video.verify.walk"),
    *("media.parts", "library.scan.scanning", "library.apply.applying"),
)


class WarmStarts:
    """Stands in for a multiprocessing context.

    A warm worker would miss what a test has put in the environment, such as its own S3 server's address, so such a
    test's workers are spawned, as the program's are.
    """

    def __init__(self):
        self.begin_test()
        multiprocessing.set_forkserver_preload(
            ["pytest", "threadpoolctl", *(f"provena_desktop.{name}" for name in _LOADED)]
        )
        multiprocessing.forkserver.ensure_running()

    def begin_test(self):
        self._environment = _environment()

    def __getattr__(self, name):
        return getattr(
            multiprocessing.get_context("forkserver" if _environment() == self._environment else "spawn"), name
        )


def _environment():
    return {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "PYTEST_", "PROVENA_"))}
