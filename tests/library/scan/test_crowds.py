"""A crowd's members are matched with the one most worth keeping, whenever it comes and whoever leaves."""

import shutil

import av
import pytest
from clips import make_clip

from provena_desktop.catalog import files
from provena_desktop.catalog.matching import crowds as stored_crowds
from provena_desktop.index import crowd
from provena_desktop.jobs.job import Job
from provena_desktop.library.scan import crowds
from provena_desktop.library.scan.crowds import settle_crowds
from provena_desktop.media.writer import REPEATABLE_X264
from provena_desktop.model import inventory

COPIES = [f"copy{number}.mp4" for number in range(8)]


def re_encode(source, target, crf, width=160):
    with av.open(str(source)) as given, av.open(str(target), "w") as made:
        stream = made.add_stream(
            "libx264", 25, {"crf": str(crf), "preset": "veryfast", "threads": "1", **REPEATABLE_X264}
        )
        stream.width, stream.height = width, width * 9 // 16
        for frame in given.decode(video=0):
            made.mux(stream.encode(frame))
        made.mux(stream.encode(None))


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("crowd")
    source = make_clip(folder / "source.mp4", 1, 2, size=(160, 90), crf=18)
    for number, name in enumerate(COPIES):
        re_encode(source, folder / name, 32 - number)
    re_encode(source, folder / "bloated.mp4", 6)
    re_encode(source, folder / "upscaled.mp4", 14, 320)
    return folder


@pytest.fixture
def crowded(desk, made, monkeypatch):
    for module in inventory, crowd, crowds:
        monkeypatch.setattr(module, "CROWD", 4)
    for name in *COPIES, "bloated.mp4", "upscaled.mp4":
        shutil.copy(made / name, desk / name)
    desk.scan()
    return desk


def partners(desk, name):
    return {other for pair in desk.pairs() if name in pair for other in pair[:2]} - {name}


def leaders(desk):
    with desk.library.database.read() as transaction:
        (known,) = stored_crowds.load(transaction)
    return [file for leader in known.leaders for file in desk.library.files() if file.content == leader]


def test_a_source_that_comes_last_is_matched_with_every_member(crowded, made, monkeypatch):
    shutil.copy(made / "source.mp4", crowded / "source.mp4")
    crowded.scan()
    assert partners(crowded, "source.mp4") == {*COPIES, "bloated.mp4", "upscaled.mp4"}
    monkeypatch.setattr(crowds, "compare", None)  # nothing is compared while nothing changes
    assert settle_crowds(crowded.library, Job()) == 0


def test_the_rest_stay_duplicates_when_those_that_stood_for_them_leave(crowded):
    hubs = [name for name in crowded.files() if len(partners(crowded, name)) > 6]
    assert {file.path.name for file in leaders(crowded)} <= set(hubs)
    with crowded.library.database.write() as transaction:
        files.remove(transaction, [file.id for file in crowded.library.files() if file.path.name in hubs])
    settle_crowds(crowded.library, Job())
    rest = set(crowded.files())
    assert len(rest) >= 5
    assert crowded.groups() == [rest]
    assert partners(crowded, best := leaders(crowded)[0].path.name) == rest - {best}


def test_matching_again_matches_the_leaders_again(crowded):
    best = leaders(crowded)[0].path.name
    crowded.run("scan", "--exhaustive")
    assert partners(crowded, best) == set(crowded.files()) - {best}
