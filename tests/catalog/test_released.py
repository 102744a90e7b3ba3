"""Each file in `released` is a library that a release wrote. Its footage is offline."""

import gzip
from pathlib import Path

import pytest
from desk import Desk


@pytest.fixture(params=sorted(Path(__file__).with_name("released").glob("*.sqlite.gz")), ids=lambda path: path.name)
def desk(request, tmp_path, stock):
    (tmp_path / "library.sqlite").write_bytes(gzip.decompress(request.param.read_bytes()))
    made = Desk(tmp_path, stock)
    yield made
    made.library.close()


def names(rows, *columns):
    return [tuple(Path(str(row[column])).name for column in columns) for row in rows]


def test_a_released_library_keeps_its_marks_dismissals_and_history(desk):
    for _ in range(2):
        assert names(desk.rows("decisions"), "path", "decision") == [("bay small.mp4", "drop"), ("bay.mp4", "keep")]
        assert names(desk.rows("pairs"), "a", "b", "kind") == [("bay small.mp4", "bay.mp4", "copy")]
        assert len(desk.library.dismissals()) == 1
        assert names(desk.rows("history", "--moves"), "path", "state") == [("bay twin.mp4", "moved")]
        desk.run("scan")  # its folder is offline, so nothing may be forgotten
