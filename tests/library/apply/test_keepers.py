"""Small libraries in which one file is worth more than its copy: scan, suggest, apply, and see what is left.

Each case makes its files, and returns those that must stay and those that must go.
"""

import os
import random
import shutil

import numpy as np
import pytest
from clips import make_clip, title
from exports import RATE, export, sound_of, voice
from extra_parts import add_random_part
from remux import remux

SMALL = [("scale", "192:108")]
DATED = {"creation_time": "2021-06-01T10:00:00Z"}


def put(source, desk, *names):
    for name in names:
        (desk / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, desk / name)


def sound_past_the_picture(desk, clip):
    export(clip, desk / "interview.mp4", channels=[voice(1, 10)])
    remux(desk / "interview.mp4", desk / "a.mp4", keep=lambda kind, time: time < 4)
    return ["interview.mp4"], []


def opposed_channels(desk, clip):
    export(clip, desk / "speech.mov", channels=[voice(1), -voice(1)], sound_codec="pcm_s16le")
    put(clip, desk, "a.mp4")
    return ["speech.mov"], ["a.mp4"]


def high_sound(desk, clip):
    times = np.arange(4 * RATE) / RATE
    song = 0.3 * np.sin(2 * np.pi * 9000 * times + 40 * np.sin(44 * times)) * np.sin(5 * times) ** 2
    export(clip, desk / "birdsong.mp4", channels=[song])
    put(clip, desk, "a.mp4")
    return ["birdsong.mp4"], ["a.mp4"]


def lossless_sound(desk, clip):
    export(clip, desk / "master.mov", channels=[voice(1)] * 2, sound_codec="pcm_s24le")
    export(clip, desk / "a.mp4", channels=[voice(1)] * 2, sound_bits=48_000)
    return ["master.mov"], ["a.mp4"]


def better_sound_with_a_worse_picture(desk, clip):
    export(clip, desk / "official.mkv", channels=[voice(1)], sound_codec="flac", crf=23, filters=SMALL)
    export(clip, desk / "a.mp4", channels=[np.convolve(voice(1), np.hanning(31) / 15, "same")], sound_bits=24_000)
    return ["official.mkv", "a.mp4"], []


def two_microphones(desk, clip):
    export(clip, desk / "separate.mov", channels=[voice(1), voice(2)], sound_codec="pcm_s24le")
    export(clip, desk / "a.mp4", channels=[(voice(1) + voice(2)) / 2] * 2)
    return ["separate.mov"], []


def muted_word(desk, clip):
    export(clip, desk / "v2.mp4", channels=[voice(1)])
    export(clip, desk / "final.mp4", channels=[voice(1) * (abs(np.arange(4 * RATE) / RATE - 1.5) > 0.2)])
    return ["final.mp4", "v2.mp4"], []


def corrected_sync(desk, clip):
    export(clip, desk / "v2.mp4", channels=[voice(1)])
    export(clip, desk / "final.mp4", channels=[np.pad(voice(1), (RATE // 8, 0))[: 4 * RATE]])
    return ["final.mp4", "v2.mp4"], []


def track_with_no_decoder(desk, clip):
    made = export(clip, desk / "spatial.mov", channels=[voice(1)], sound_codec="pcm_s16le")
    made.write_bytes(b"zzzz".join(made.read_bytes().rsplit(b"sowt", 1)))
    put(clip, desk, "a.mp4")
    return ["spatial.mov"], []


def alpha(desk, clip):
    make_clip(desk / "matte.mkv", 1, 2, codec="ffv1", pixel_format="yuva420p")
    make_clip(desk / "a.mkv", 1, 2, codec="ffv1")
    return ["matte.mkv"], []


def other_subtitles(desk, clip):
    make_clip(desk / "french.mkv", 1, 2, subtitles="Bonjour")
    make_clip(desk / "a.mkv", 1, 2, subtitles="Hello")
    return ["french.mkv", "a.mkv"], []


def chapters(desk, clip):
    export(clip, desk / "chapters.mkv", chapters=["One", "Two"])
    put(clip, desk, "a.mp4")
    return ["chapters.mkv"], ["a.mp4"]


def place_and_date(desk, clip):
    export(clip, desk / "IMG_0001.mov", channels=[voice(1)], tags=DATED | {"location": "+48.8577+002.2950/"})
    remux(desk / "IMG_0001.mov", desk / "a.mp4")
    return ["IMG_0001.mov"], ["a.mp4"]


def keywords(desk, clip):
    export(clip, desk / "tagged.mkv", tags={"KEYWORDS": "birthday"})
    put(clip, desk, "a.mp4")
    return ["tagged.mkv"], ["a.mp4"]


def re_encode_of_the_same_size(desk, clip):
    export(export(clip, desk / "source.mp4", crf=23), desk / "a.mp4", crf=23)
    return ["source.mp4"], []


def crushed(desk, clip):
    put(clip, desk, "source.mp4")
    export(clip, desk / "a.mp4", crf=33, preset="ultrafast")
    return ["source.mp4"], ["a.mp4"]


def bloated(desk, clip):
    export(export(clip, desk / "source.mp4", crf=26), desk / "a.mp4", crf=9)
    return ["source.mp4"], []


def sharpened(desk, clip):
    put(clip, desk, "source.mp4")
    export(clip, desk / "a.mp4", crf=20, filters=[("unsharp", "5:5:0.7")])
    return ["source.mp4"], []


def watermark(desk, clip):
    desk.put("clean.mp4", crf=24)
    desk.put("a.mp4", crf=16, edit=title("PREVIEW"))
    return ["clean.mp4"], []


def half_the_frames(desk, clip):
    desk.put("smooth.mp4", rate=30, crf=24)
    desk.put("a.mp4", rate=15, crf=15)
    return ["smooth.mp4"], []


def fleeting_places(desk, clip):
    put(clip, desk, "Videos/Family/Holidays/a.mp4", ".recycle/a.mp4", ".stversions/a.mp4", ".trashed-17-a.mp4")
    return ["Videos/Family/Holidays/a.mp4"], []


def bundles(desk, clip):
    put(clip, desk, *(names := ["Talk.screenflow/Media/a.mp4", "Game.app/Contents/Resources/a.mp4", "a.mp4"]))
    return names, []


def disc(desk, clip):
    put(remux(clip, desk / "a.m2ts"), desk, "Disc/BDMV/STREAM/00001.m2ts")
    (desk / "Disc/BDMV/index.bdmv").write_text("INDX0200")
    return ["Disc/BDMV/STREAM/00001.m2ts"], []


def playlist_segments(desk, clip):
    (desk / "site").mkdir()
    remux(clip, desk / "site/part0.ts")
    (desk / "site/index.m3u8").write_text("#EXTM3U\n#EXTINF:4,\npart0.ts\n")
    put(clip, desk, "Videos/Talks/the whole talk.mp4")
    return ["site/part0.ts", "Videos/Talks/the whole talk.mp4"], []


def live_photo(desk, clip):
    put(clip, desk, "Photos/IMG_0001.MOV", "a.MOV")
    (desk / "Photos/IMG_0001.JPG").write_bytes(b"\xff\xd8\xff a still")
    return ["Photos/IMG_0001.MOV", "Photos/IMG_0001.JPG"], ["a.MOV"]


def proxies(desk, clip):
    put(clip, desk, "a.mp4")
    names = ["ProxyMedia/a.mov", "Proxy Media/a.mov", "M4ROOT/SUB/aS03.MP4"]
    for place, name in enumerate(names):
        export(clip, desk / name, crf=26, filters=[("scale", f"{160 + 32 * place}:-2")])
    return [*names, "a.mp4"], []


def source_code(desk, clip):
    for name in (names := ["one/index.ts", "two/index.ts", "one/go.mod", "two/go.mod"]):
        (desk / name).parent.mkdir(exist_ok=True)
        (desk / name).write_text("export * from './lib';\n")
    return names, []


def sent_by_message(desk, clip):
    master = export(clip, desk / "VID_0001.mp4", channels=[voice(1)] * 2, sound_bits=192_000, tags=DATED)
    export(master, desk / "a.mp4", channels=sound_of(master), sound_bits=64_000, crf=28, filters=SMALL)
    return ["VID_0001.mp4"], ["a.mp4"]


def remux_with_sound(desk, clip):
    remux(export(clip, desk / "VID_0001.mp4", channels=[voice(1)], tags=DATED), desk / "a.mkv")
    return ["VID_0001.mp4"], ["a.mkv"]


CASES = (
    *(sound_past_the_picture, opposed_channels, high_sound, lossless_sound, better_sound_with_a_worse_picture),
    *(two_microphones, muted_word, corrected_sync, track_with_no_decoder, alpha, other_subtitles, chapters),
    *(place_and_date, keywords, re_encode_of_the_same_size, crushed, bloated, sharpened, watermark, half_the_frames),
    *(fleeting_places, bundles, disc, playlist_segments, live_photo, proxies, source_code),
    *(sent_by_message, remux_with_sound),
)


def date(desk, names, days):
    for name in desk.on_disk():
        os.utime(desk / name, (1.6e9 + 86400 * days * (name in names),) * 2)


@pytest.mark.parametrize("case", CASES)
@pytest.mark.slow
def test_the_file_worth_most_stays_whether_it_is_the_newer_or_the_older(desk, stock, case):
    stay, go = case(desk, stock(crf=14))
    for days in 400, -400:
        date(desk, stay[:1], days)
        desk.scan()
        assert not desk.suggested("edited") & set(stay)
        assert set(go) <= desk.suggested("plain")
    desk.apply()
    assert set(stay) <= set(desk.on_disk())
    assert not set(go) & set(desk.on_disk())


@pytest.mark.slow
def test_a_file_with_one_part_more_is_never_dropped(desk, stock):
    richer = []
    for seed in range(24):
        plain = desk.put(f"{seed}/a.mp4", seed + 1, 2, size=(160, 90))
        richer.append(f"{seed}/the richer one.mp4")
        add_random_part(plain, desk / richer[-1], random.Random(seed))
    date(desk, richer, 400)
    desk.scan()
    assert len(desk.groups()) == len(richer)
    assert not desk.suggested() & set(richer)
    assert len(desk.suggested()) == len(richer)
    desk.mark("clear", *desk.decisions())
    desk.mark("drop", *richer)
    desk.apply(status=1)
    assert set(richer) <= set(desk.on_disk())


def test_suggest_says_which_file_it_could_not_check(desk):
    desk.put("a.mp4", crf=14)
    desk.put("small.mp4", size=(160, 90))
    desk.scan()
    (desk / "a.mp4").write_bytes(b"saved over")
    assert "small.mp4 stays: it could not be checked" in desk.run("suggest").output
    assert not desk.decisions()


def test_of_identical_files_of_one_age_the_one_named_as_a_backup_goes(desk):
    for name in (names := ["Backup/a.mp4", "a (2).mp4", "Work/Projects/Copyright talk/a.mp4"]):
        desk.put(name)
    date(desk, [], 0)
    desk.scan()
    assert desk.suggested("exact") == set(names[:2])
    desk.run("settings", "--keeper-order", "path")
    assert names[2] in desk.suggested("exact")


def test_identical_copies_of_one_proxy_are_duplicates(desk):
    desk.put("Show/ProxyMedia/a.mov")
    desk.put("Backup of the show/ProxyMedia/a.mov")
    desk.scan()
    assert len(desk.suggested("exact")) == 1


def test_a_toss_up_is_not_suggested_and_says_so_but_may_be_settled_by_hand(desk, stock):
    export(stock(crf=14), desk / "one.mp4", crf=22)
    export(stock(crf=14), desk / "other.mp4", crf=22.3)
    desk.scan()
    assert "1 toss-up" in desk.run("suggest").output
    assert not desk.decisions()
    desk.mark("drop", "other.mp4")
    desk.apply()
    assert set(desk.on_disk()) == {"one.mp4"}
