"""Recordings, from a scan to the quarantine and back: their albums and companions."""

import os
import shutil
from functools import cache
from pathlib import Path

import pytest
from recordings import decoded, make_recording, music

from provena_desktop.model.places.albums import albums_among


@cache
def song(seed):
    return 3 * music(seed, 4, 22_050)


def put(desk, name, seed, **how):
    return make_recording(desk / name, song(seed), 22_050, **how)


def scan(desk, media="audio"):
    desk.run("scan", "--media", media, desk.footage)


@pytest.mark.parametrize(
    ("names", "is_album"),
    [
        (["01 Dawn", "02 Noon"], True),
        (["1-09. Dawn", "1-10. Noon"], True),
        (["Trio - Evenings - 03 - Dawn", "Trio - Evenings - 04 - Noon"], True),
        (["Track01", "Track02"], True),
        (["A1 Dawn", "A2 Noon"], True),
        (["01 Dawn", "01 Dawn (copy)"], False),
        (["99 Balloons", "7 Seconds"], False),
        (["ZOOM0001", "ZOOM0002"], False),
        (["12ab34", "13ff00"], False),
        (["2024-01-05", "2024-01-06"], False),
    ],
)
def test_numbered_tracks_make_an_album(names, is_album):
    paths = [Path(f"{name}.mp3") for name in names]
    assert albums_among(paths, {}) == (dict.fromkeys(paths, frozenset(paths)) if is_album else {})


def test_no_hole_is_picked_in_an_album(desk):
    for seed, name in enumerate(("01 Dawn", "02 Noon")):
        for folder in "Evenings", "Spare":
            put(desk, f"{folder}/{name}.flac", seed)
    for name, age in ("Evenings/01 Dawn.flac", 1), ("Spare/02 Noon.flac", 2):  # each has one of the oldest
        os.utime(desk / name, (age, age))
    put(desk, "Best of/07 Dawn.flac", 0), put(desk, "Best of/08 Other.flac", 2)
    put(desk, "Downloads/dawn.flac", 0), put(desk, "Downloads/else.flac", 3)
    os.utime(desk / "Downloads/dawn.flac", (0, 0))
    tags = {"album": "Nights"}
    put(desk, "Nights/Moon.flac", 4, tags=tags), put(desk, "Nights/Stars.flac", 5, tags=tags)
    put(desk, "Mix/1 Moon.flac", 4, tags=tags), put(desk, "Mix/2 Rain.flac", 6)
    scan(desk)
    assert desk.suggested() == {"Spare/01 Dawn.flac", "Spare/02 Noon.flac", "Downloads/dawn.flac"}


@pytest.mark.slow
def test_copies_go_with_their_companions_and_come_back(desk):
    (
        put(desk, "a/song.flac", 1),
        put(desk, "a/song.mp3", 1, bit_rate=64_000),
        put(desk, "b/song.mp4", 1, bit_rate=48_000),
    )
    source = put(desk, "a/talk.mp3", 2, bit_rate=64_000)
    make_recording(desk / "b/talk.flac", decoded(source, 22_050), 22_050)
    for folder in "cdef":
        put(desk, f"{folder}/song.flac", 1)
    for name, text in ("a/song.lrc", "la"), ("c/song.lrc", "la"), ("d/song.flac.asd", "warp"), ("f/song.pkf", "peaks"):
        (desk / name).write_text(text)
    (desk / "e/disc.cue").write_text('FILE "song.flac" WAVE\n  TRACK 01 AUDIO\n')
    os.utime(desk / "a/song.flac", (0, 0))
    before = desk.on_disk()
    scan(desk)
    going = {"a/song.mp3", "b/song.mp4", "b/talk.flac", "c/song.flac", "f/song.flac"}
    assert desk.suggested("plain") == going
    desk.apply()
    assert before.keys() - desk.on_disk().keys() == going | {"c/song.lrc"}
    desk.run("undo")
    assert desk.on_disk() == before


@pytest.mark.slow
def test_a_clip_and_the_file_of_its_sound_go_together_or_not_at_all(desk):
    for folder in "ab":
        desk.put(f"{folder}/take.mp4", 1, 2)
        put(desk, f"{folder}/take.wav", 1)
    for name, age in ("a/take.mp4", 1), ("b/take.wav", 2):
        os.utime(desk / name, (age, age))
    desk.put("c/other.mp4", 2, 2)
    shutil.copyfile(desk / "a/take.wav", desk / "c/other.wav")
    scan(desk, "all")
    assert desk.suggested() in ({"a/take.mp4", "a/take.wav"}, {"b/take.mp4", "b/take.wav"})


@pytest.mark.slow
def test_an_mp4_of_sound_alone_is_read_again_when_its_folder_takes_recordings(desk):
    put(desk, "memo.mp4", 1)
    desk.run("scan", desk.footage)
    assert "sound only" in desk.files()["memo.mp4"]["problem"]
    scan(desk, "all")
    assert [(row["medium"], row["status"]) for row in desk.files().values()] == [("audio", "ok")]
