import gzip
import os
import random
import unicodedata
import zipfile

import pytest
from platforms import needs_pipes
from project_files import SUFFIXES, mlt, premiere, write_project

from provena_desktop.files.projects import markup
from provena_desktop.files.projects.census import Census
from provena_desktop.files.projects.formats import read_project
from provena_desktop.files.projects.locating import Locator
from provena_desktop.model.files import Folder

EVENT = "001  {} V C 00:00:00:00 00:00:01:00 00:00:00:00 00:00:01:00\n"


@pytest.fixture
def used(tmp_path):
    """Makes empty files, and gives those that a project uses."""

    def used(project, *names):
        for path in map(tmp_path.joinpath, names):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch()
        read = read_project(project)
        assert not read.problem
        followed = Locator(Census([Folder(1, tmp_path)])).follow(project, read.references)
        return [sorted(path.relative_to(tmp_path).as_posix() for path in each.paths) for each in followed]

    return used


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_each_format_names_its_media_and_survives_damage(tmp_path, used, suffix):
    name = "Café & 50% #1's.mov"
    written = unicodedata.normalize("NFD", f"D:\\Job\\Media\\{name}".upper())
    project = write_project(tmp_path / f"Edit/a{suffix}", written)
    assert used(project, f"New/Media/{name}", f"Other/{name}", "out.mp4", "out.wav") == [[f"New/Media/{name}"]]
    whole, chance = project.read_bytes(), random.Random(suffix)
    for _ in range(2 if suffix == ".aaf" else 30):
        data = bytearray(whole[: chance.choice([None, chance.randrange(len(whole))])])
        for place in chance.choices(range(len(data)), k=3) if data else ():
            data[place] = chance.randrange(256)
        project.write_bytes(data)
        damaged = read_project(project)
        assert damaged.version
        Locator(Census([])).follow(project, damaged.references)
        assert project.read_bytes() == data


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("{top}/B/media/a.mp4", ["B/media/a.mp4"]),
        ("{top}/b/MEDIA/A.mp4", ["B/media/a.mp4"]),
        ("file://{top}/B/media/a.mp4", ["B/media/a.mp4"]),
        ("media\\a.mp4", ["Job/media/a.mp4"]),
        ("MEDIA/A.MP4", ["Job/media/a.mp4"]),
        ("../C/a.mp4", ["C/a.mp4"]),
        ('"\\\\?\\E:\\B\\media\\a.mp4"', ["B/media/a.mp4"]),
        ("smb://server/B/media/a.mp4", ["B/media/a.mp4"]),
        ("/gone/media/a.mp4", ["B/media/a.mp4", "Job/media/a.mp4"]),
        ("a.mp4", ["B/media/a.mp4", "C/Job/a.mp4", "C/a.mp4", "Job/media/a.mp4"]),
        ("/gone/media/xa.mp4", []),
        ("https://example.org/a.mp4", []),
        ("/gone/shots/s%04d.png", ["shots/s0001.png", "shots/s0002.png"]),
        ("/gone/shots/s[0001-0002].png", ["shots/s0001.png", "shots/s0002.png"]),
        ("../shots/.all.jpg", ["shots/x.jpg"]),
    ],
)
def test_a_path_is_followed_as_written_then_from_the_project_then_by_its_tail(tmp_path, used, written, expected):
    project = write_project(tmp_path / "Job/a.m3u", written.format(top=tmp_path))
    clips = "Job/media/a.mp4", "B/media/a.mp4", "C/a.mp4", "C/Job/a.mp4"
    assert used(project, *clips, "shots/s0001.png", "shots/s0002.png", "shots/x.jpg") == [expected]


def test_a_relative_path_comes_before_the_tail(tmp_path, used):
    (project := tmp_path / "a.prproj").write_bytes(premiere("/old/Card/a.mp4", "./Media/a.mp4"))
    assert used(project, "Media/a.mp4", "Card/a.mp4") == [["Media/a.mp4"]]


def test_links_stand_for_their_targets(tmp_path, used):
    project = write_project(tmp_path / "Job/a.m3u", "take.mp4\n/old/Job/media/b.mp4\nloop.mp4")
    for link, target in {"take.mp4": "../Card/a.mp4", "media": "../Card", "loop.mp4": "loop.mp4"}.items():
        (tmp_path / "Job" / link).symlink_to(target)
    assert used(project, "Card/a.mp4", "Card/b.mp4", "media/b.mp4") == [["Card/a.mp4"], ["Card/b.mp4"], []]


def test_an_edit_list_may_give_only_names_and_reels(tmp_path, used):
    text = EVENT.format("AX") + "*from clip name:take 1\n* TO CLIP NAME: b.mov\n" + EVENT.format("A001C003")
    (project := tmp_path / "a.edl").write_text(text + EVENT.format("BL"), "utf-16")
    names = ["x/take 1.mov"], ["x/b.mov"], ["x/A001C003.mxf"]
    assert used(project, *(name for (name,) in names), "x/BL.mov") == list(names)


def test_a_clip_that_is_only_in_resolves_media_pool_is_used(tmp_path, used):
    from imagecodecs import zstd_encode

    blob = bytes(8) + b"\x81" + zstd_encode(b"\x0a\x09/old/Card\x12\x05a.mp4\x1a\x00")
    with zipfile.ZipFile(project := tmp_path / "a.drp", "w") as archive:
        archive.writestr("MediaPool/MpFolder.xml", f"<Folder><Clip>{blob.hex()}</Clip><Clip>zz</Clip></Folder>")
    assert used(project, "Card/a.mp4", "a.mp4") == [["Card/a.mp4"]]


@pytest.mark.parametrize("entity", ['"secret.mp4"', 'SYSTEM "secret.txt"'])
def test_no_entity_is_expanded(tmp_path, entity):
    (tmp_path / "secret.txt").write_text("secret.mp4")
    (project := tmp_path / "a.mlt").write_text(f"<!DOCTYPE mlt [<!ENTITY e {entity}>]>{mlt('X').replace('X', '&e;')}")
    read = read_project(project)
    assert read.references == ()
    assert "entities" in read.problem


def test_what_unpacks_to_too_much_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(markup, "MOST_BYTES", 1_000_000)
    large = b"<a>" + b" " * 1_000_000 + b"</a>"
    (tmp_path / "a.prproj").write_bytes(gzip.compress(large) + gzip.compress(b""))  # which states a size of 0
    with zipfile.ZipFile(tmp_path / "a.drp", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("project.xml", large)
    assert {read_project(path).problem for path in tmp_path.iterdir()} == {"it holds more than 1 MB"}


def test_a_project_that_is_cut_short_still_names_what_came_first(tmp_path):
    (project := tmp_path / "a.kdenlive").write_text(mlt("a.mp4")[:-20])
    read = read_project(project)
    assert [each.text for each in read.references] == ["a.mp4"]
    assert read.problem


@pytest.mark.parametrize("data", [b"", b"Dear diary", b"\x00\x01" * 9])
def test_what_is_not_in_its_format_is_reported(tmp_path, data):
    for suffix in set(SUFFIXES) - {".xml", ".m3u", ".pls", ".xspf"}:
        (path := tmp_path / f"a{suffix}").write_bytes(data)
        assert read_project(path).problem, suffix


def test_other_files_with_the_same_extensions_are_no_projects(tmp_path):
    (tmp_path / "C0001M01.xml").write_text("<NonRealTimeMeta/>")
    (tmp_path / "live.m3u8").write_text("#EXTM3U\n#EXT-X-VERSION:3\n0.ts\n")
    assert all(read_project(path).is_namesake for path in tmp_path.iterdir())


@needs_pipes
def test_a_pipe_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe.edl")
    assert "pipe" in read_project(tmp_path / "pipe.edl").problem
