import errno
import os
import time
from functools import partial

import pytest

from provena_desktop.jobs import workers
from provena_desktop.jobs.job import Job
from provena_desktop.jobs.workers import Workers
from provena_desktop.model.errors import Fault, Unreadable

STEADY = "import time; from provena_desktop.jobs.workers import beat\nfor _ in range(40): beat(); time.sleep(0.05)"


@pytest.mark.parametrize(
    ("work", "cause"), [(partial(os._exit, 11), "crashed"), (partial(time.sleep, 600), "no progress")]
)
def test_a_worker_that_crashes_or_hangs_is_replaced(work, cause, monkeypatch):
    with Workers(1, Job()) as pool:
        first = pool.call(os.getpid)
        with monkeypatch.context() as patch, pytest.raises(Unreadable, match=cause):
            patch.setattr(workers, "PATIENCE", 1)
            pool.call(work)
        assert pool.call(os.getpid) != first


def test_a_system_that_can_start_no_process_gets_a_message(monkeypatch, tmp_path):
    def refuse(process):
        raise OSError(errno.ENOMEM, "Cannot allocate memory")

    monkeypatch.chdir(tmp_path)  # so that no worker kept from another test can serve
    monkeypatch.setattr(workers._spawning.Process, "start", refuse)
    with Workers(1, Job()) as pool, pytest.raises(Fault, match="could not start: Cannot allocate memory"):
        pool.call(os.getpid)


def test_slow_work_that_gets_on_is_not_a_hang(monkeypatch):
    with Workers(1, Job()) as pool:
        first = pool.call(os.getpid)
        monkeypatch.setattr(workers, "PATIENCE", 1)
        pool.call(partial(exec, STEADY, {}))
        assert pool.call(os.getpid) == first
