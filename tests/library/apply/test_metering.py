import errno
import os

from provena_desktop.files.identity import BLOCK
from provena_desktop.jobs import job
from provena_desktop.library.apply.metering import Meter


def test_progress_moves_while_one_file_is_copied_and_compared(tmp_path, monkeypatch):
    def link(old, new, real=os.link):
        if old == source:
            raise OSError(errno.EXDEV, "another drive")
        real(old, new)

    (source := tmp_path / "large").write_bytes(bytes(4 * BLOCK))
    for name in "link", "rename":
        monkeypatch.setattr(os, name, link)
    monkeypatch.setattr(job, "_QUIET", 0)
    reports = []
    Meter(job.Job(reports.append), [4 * BLOCK]).move(source, tmp_path / "moved", 4 * BLOCK)
    assert [round(8 * each.share) for each in reports] == [1, 2, 3, 4, 5, 6, 7, 8]
