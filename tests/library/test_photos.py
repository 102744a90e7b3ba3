"""Photos, from a scan to the quarantine and back, as the command line and the API have them."""

import io
import os
import shutil
from contextlib import closing
from functools import cache

import pytest
from PIL import Image, ImageOps

from provena_desktop import api
from provena_desktop.demo.photos import take_photo
from provena_desktop.library.scan import one_pass, reading
from provena_desktop.media.seeker import Seeker

SIZE = 480, 270


@cache
def jpeg(seed):
    take_photo(seed, size=SIZE).save(data := io.BytesIO(), "JPEG", quality=85)
    return data.getvalue()


def put(desk, name, seed=1, edit=None, **how):
    (path := desk / name).parent.mkdir(parents=True, exist_ok=True)
    if edit:
        edit(Image.open(io.BytesIO(jpeg(seed)))).save(path, **how)
    else:
        path.write_bytes(jpeg(seed))
    return path


def scaled(factor):
    return lambda photo: photo.resize([round(side * factor) for side in photo.size], Image.Resampling.LANCZOS)


def scan(desk, media="all"):
    return desk.run("scan", "--media", media, desk.footage).output


def test_a_folder_keeps_to_video_until_it_is_told_otherwise(desk):
    put(desk, "a.jpg"), put(desk, "b.jpg"), put(desk, "still.gif", 2, Image.Image.copy)
    put(desk, "moving.gif", 3, scaled(0.25), save_all=True, append_images=[take_photo(4, size=(120, 68))], duration=500)
    for name in "bad.png", "bad copy.png":
        (desk / name).write_bytes(b"\x89PNG\r\n\x1a\n cut short")
    assert "4 photos. `provena scan --media all FOLDER`" in desk.scan()
    assert {name: row["medium"] for name, row in desk.files().items()} == {"still.gif": "video", "moving.gif": "video"}

    assert "photos decoded" in scan(desk, "photo")
    assert [name for name, row in desk.files().items() if row["medium"] == "video"] == ["moving.gif"]
    desk.scan()
    assert desk.pairs() == {("a.jpg", "b.jpg", "exact"), ("bad copy.png", "bad.png", "exact")}

    desk.mark("drop", "b.jpg")
    desk.run("folders", "set", desk.footage, "--media", "video")
    assert "No file is marked drop" in desk.apply()
    assert "not 'sculpture'" in desk.run("scan", "--media", "sculpture", status=2).output


def test_copies_go_for_their_source_and_come_back(desk):
    source = put(desk, "source.jpg")
    copies = {
        put(desk, "small.jpg", edit=scaled(0.6), quality=70).name,
        put(desk, "large.jpg", edit=scaled(1.5), quality=92).name,
        put(desk, "lossless.png", edit=Image.Image.copy).name,
    }
    os.utime(source, (2e9, 2e9))
    put(desk, "other.jpg", 2)
    before = desk.on_disk()
    with api.Library(desk.path) as library:
        library.scan(desk.footage, media=["photo"])
        assert [library.report()[-1][name] for name in ("photos", "duplicate_photos", "unread_files")] == [5, 3, 0]
    assert {desk.name(row["path"]): row["kept_path"] for row in desk.rows("suggest")} == dict.fromkeys(
        copies, str(source)
    )
    assert [row["path"] for row in desk.rows("groups") if row["role"] == "anchor"] == [str(source)]
    told = [
        desk.run("report", "--html", page := desk.top / "report.html").stdout.splitlines()[-1],
        page.read_text("utf-8"),
        desk.run("explain", source, desk / "other.jpg").stdout,
        desk.run("details", source).stdout,
        desk.apply(),
    ]
    assert [text for text in told if any(word in text for word in ("0.0 s", "0:00", "video", "frame rate"))] == []
    assert desk.on_disk().keys() == before.keys() - copies
    desk.run("undo")
    assert desk.on_disk() == before
    assert "of videos" in desk.run("export-fingerprints", desk.top / "send", status=1).output


@pytest.fixture
def live_photos(desk):
    for folder in "phone", "phone copy":
        put(desk, f"{folder}/IMG_1.JPG"), desk.put(f"{folder}/IMG_1.mp4")
        (desk / folder / "IMG_1.AAE").write_text("adjustments")
    return {"phone copy/IMG_1.JPG", "phone copy/IMG_1.mp4"}


def test_a_set_goes_whole_with_its_sidecar(desk, live_photos):
    before = desk.on_disk()
    for medium in "video", "photo":
        scan(desk, medium)
        assert desk.suggested() == set()
    scan(desk)
    desk.mark("drop", "phone copy/IMG_1.JPG")
    assert "IMG_1.mp4" in desk.apply(status=1)
    assert desk.suggested() == {"phone copy/IMG_1.mp4"}
    desk.apply()
    assert {name.partition("/")[0] for name in desk.on_disk()} == {"phone"}
    desk.run("undo")
    assert desk.on_disk() == before


@pytest.mark.parametrize("name", ["IMG_1.JPG", "IMG_1.mp4"])
def test_a_set_stays_whole_if_the_keeper_of_one_of_its_files_has_rotted(desk, live_photos, name):
    scan(desk)
    assert desk.suggested() == live_photos
    keeper = desk / "phone" / name
    shutil.copy2(keeper, original := desk.top / "original")
    keeper.write_bytes(keeper.read_bytes()[:-1] + b"?")
    shutil.copystat(original, keeper)
    before = desk.on_disk()
    desk.apply(status=1)
    assert desk.on_disk() == before


def test_a_look_up_finds_the_second_that_a_photo_was_taken_from(desk):
    with closing(Seeker(desk.put("clip.mp4"))) as seeker:
        frame = seeker.picture_at(2.4)
        still = Image.fromarray(frame.rgb(frame.display.width, frame.display.height))
    desk.put("other.mp4", 2)
    still.save(desk / "still.png")
    scan(desk)
    assert desk.pairs() == set()
    ImageOps.expand(scaled(1.3)(still), (0, 90), "black").save(screenshot := desk.top / "screenshot.jpg", quality=90)
    found = {desk.name(row["b"]): (row["rule"], row["b_start"]) for row in desk.rows("lookup", screenshot)}
    assert found == {"clip.mp4": ("frame-of", pytest.approx(frame.time)), "still.png": ("same-exposure", 0)}


def read_or_crash(files, *more):
    if any(path.name == "fatal.jpg" for path, _ in files):
        os._exit(1)
    return one_pass.read_files(files, *more)


def test_a_crash_costs_one_file_of_a_lot(desk, monkeypatch):
    monkeypatch.setattr(reading, "read_files", read_or_crash)
    monkeypatch.setattr(reading, "_LOTS_EACH", 1)
    for seed, name in enumerate(["a.jpg", "fatal.jpg", "c.jpg"], 1):
        put(desk, name, seed)
    scan(desk)
    assert {name: row["problem"] for name, row in desk.files().items() if row["status"] != "ok"} == {
        "fatal.jpg": "the decoder crashed"
    }
