"""Sound across media: recordings, and the videos that hold their sound."""

import shutil
import sqlite3
from contextlib import closing

import numpy as np
import pytest
from clips import footage
from recordings import RATE, make_recording, music

from provena_desktop.library.following import set_media
from provena_desktop.library.scan.sound import indexing
from provena_desktop.media.writer import SOUND_RATE, Encoding, write_video

STARTS = {"vlog.mp4": 2.0, "advert.mp4": 4.5}


def make_video(path, scene, sound, crf=23):
    mono, seconds = sound.mean(axis=0), sound.shape[1] / RATE
    track = np.interp(np.arange(round(seconds * SOUND_RATE)) / SOUND_RATE, np.arange(len(mono)) / RATE, mono)
    show = footage(scene)
    pictures = (show(frame / 8, 160, 90) for frame in range(round(seconds * 8)))
    encoding = Encoding(8, options={"preset": "ultrafast", "crf": str(crf)})
    write_video(path, pictures, encoding, [track.astype(np.float32)])


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder, song = tmp_path_factory.mktemp("sound"), music(1, 16)
    make_recording(folder / "song.flac", song)
    for scene, (name, start) in enumerate(STARTS.items()):
        make_video(folder / name, scene, song[:, round(start * RATE) :][:, : (9 + scene) * RATE])
    make_video(folder / "vlog small.mp4", 0, song[:, 2 * RATE : 11 * RATE], crf=30)
    make_video(folder / "other.mp4", 5, music(2, 8))
    return folder


@pytest.fixture
def desk(desk, made):
    shutil.copytree(made, desk.footage, dirs_exist_ok=True)
    return desk


def shifts(desk, rows):
    return {(desk.name(row["a"]), desk.name(row["b"])): row["shift"] for row in rows if row["kind"] == "sound"}


EVERY_SHIFT = {
    ("advert.mp4", "song.flac"): 4.5,
    ("advert.mp4", "vlog small.mp4"): 2.5,
    ("advert.mp4", "vlog.mp4"): 2.5,
    ("song.flac", "vlog small.mp4"): -2.0,
    ("song.flac", "vlog.mp4"): -2.0,
}


def test_a_song_joins_its_videos_with_their_offsets_and_nothing_goes_for_it(desk):
    desk.run("scan", "--media", "all", desk.footage)
    assert shifts(desk, desk.rows("pairs")) == pytest.approx(EVERY_SHIFT, abs=0.1)
    assert ("vlog small.mp4", "vlog.mp4", "copy") in desk.pairs()
    listed = [(desk.name(row["path"]), row["role"]) for row in desk.rows("groups") if row["tier"] == "sound"]
    assert listed == [("song.flac", "anchor"), ("vlog.mp4", "member"), ("advert.mp4", "member")]
    assert desk.suggested() <= {"vlog small.mp4"}
    assert desk.rows("report")[-1]["duplicate_seconds"] == pytest.approx(9, abs=0.5)

    desk.mark("clear", "vlog small.mp4")
    desk.mark("drop", "advert.mp4", "song.flac")
    assert {row["kept_path"] for row in desk.rows("decisions") if row["decision"] == "drop"} == {""}
    desk.apply(status=1)
    assert len(desk.on_disk()) == 5

    found = shifts(desk, desk.rows("lookup", desk / "advert.mp4"))
    assert found == pytest.approx({pair: at for pair, at in EVERY_SHIFT.items() if pair[0] == "advert.mp4"}, abs=0.1)
    for other in "song.flac", "vlog.mp4":
        assert {"name": "result", "value": "sound"} in desk.rows("explain", desk / "advert.mp4", desk / other)
    desk.run("export-fingerprints", desk.top / "send")
    assert "song.flac" not in desk.run("projects", "--unused", desk.footage).output
    assert "not a video" in desk.run("timeline", desk / "song.flac", desk.top / "cut.otio", status=1).output


@pytest.mark.slow
def test_videos_are_heard_only_while_their_folder_is_read_for_audio(desk):
    assert "That includes 1 recording." in desk.scan()
    without = desk.pairs()
    assert without == {("vlog small.mp4", "vlog.mp4", "copy")}
    desk.run("scan", "--media", "video,audio", desk.footage)
    assert shifts(desk, desk.rows("pairs")).keys() == EVERY_SHIFT.keys()
    set_media(desk.library, [desk.footage], "video")
    assert desk.pairs() == without


@pytest.mark.slow
def test_the_matches_are_the_same_in_any_order_and_after_any_damage(desk, desks, monkeypatch):
    def pairs(each):
        rows = each.rows("pairs")
        return [{**row, "a": each.name(row["a"]), "b": each.name(row["b"])} for row in rows if row["kind"] == "sound"]

    desk.run("scan", "--media", "all", desk.footage)
    in_steps = desks()
    monkeypatch.setattr(indexing, "SEGMENT_ROWS", 1)
    for path in sorted(desk.footage.iterdir(), reverse=True):
        shutil.copy(path, in_steps.footage)
        in_steps.run("scan", "--media", "all", in_steps.footage)
        shutil.rmtree(in_steps.library.beside("sounds"))
    assert pairs(in_steps) == pairs(desk)

    with closing(sqlite3.connect(desk.path)) as connection, connection:
        connection.execute("UPDATE soundtracks SET features = x'00'")
    desk.run("scan", "--exhaustive")
    assert pairs(desk) == pairs(in_steps)
