"""Files as cameras, phones and old programs write them."""

from fractions import Fraction

import av
import numpy as np
import pytest
from clips import flat, footage, make_clip
from platforms import possible
from remux import remux

from provena_desktop.kinds.video.fingerprint.take import take_fingerprint
from provena_desktop.media import hdr
from provena_desktop.media.reader import Reader

SMALL = (128, 72)


def facts_of(path):
    return take_fingerprint(path).facts


def first_picture(path):
    with Reader(path) as reader:
        picture = next(reader.pictures())
        return picture.rgb(picture.display.width, picture.display.height).astype(int)


@pytest.mark.parametrize(
    ("name", "storing"),
    [
        ("a.mp4", {"rate": Fraction(30000, 1001)}),
        ("a.mov", {"codec": "prores", "pixel_format": "yuv422p10le"}),
        ("a.mkv", {"codec": "libx265"}),
        ("a.webm", {"codec": "libvpx-vp9", "sound_codec": "libopus"}),
        ("a.avi", {"codec": "mpeg4", "sound_codec": "libmp3lame"}),
        ("a.asf", {"codec": "wmv2", "sound_codec": "wmav2"}),
        ("a.mpg", {"codec": "mpeg2video", "sound_codec": "mp2"}),
        ("a.ogv", {"codec": "libvpx", "sound_codec": "libopus"}),
        ("a.flv", {}),
        ("a.ts", {}),
    ],
)
def test_each_format_gives_its_length_size_and_rate(tmp_path, name, storing):
    facts = facts_of(make_clip(tmp_path / name, 1, 3, size=SMALL, sound=1, **storing))
    assert facts.seconds == pytest.approx(3, abs=0.1 if name == "a.avi" else 0.01)  # AVI delays for its sound
    assert facts.frame_rate == pytest.approx(float(storing.get("rate", 25)), abs=0.1)
    assert (facts.width, facts.height, facts.audible, facts.damaged, facts.seekable) == (*SMALL, True, False, True)


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_a_rotation_tag_is_obeyed(tmp_path, rotation):
    shown = first_picture(make_clip(tmp_path / "a.mp4", 1, 0.2, rotation=rotation, crf=10))
    assert np.abs(shown - np.rot90(footage(1)(0, 320, 180), rotation // 90)).mean() < 8


def test_pixels_that_are_not_square_are_stretched_before_the_turn(tmp_path):
    facts = facts_of(make_clip(tmp_path / "a.mp4", 1, 0.2, size=(96, 72), pixel_shape=Fraction(4, 3), rotation=90))
    assert (facts.width, facts.height) == (72, 128)


@pytest.mark.parametrize(("transfer", "reference_white"), [("smpte2084", 0.58), ("arib-std-b67", 0.75)])
def test_hdr_is_not_washed_out(tmp_path, transfer, reference_white):
    tags = {"x264-params": f"transfer={transfer}:colorprim=bt2020:colormatrix=bt2020nc"}
    levels = np.repeat([0, 255 * reference_white, 255], 32)[:, None]
    path = make_clip(tmp_path / "a.mp4", flat(levels), 0.2, size=(96, 32), pixel_format="yuv420p10le", options=tags)
    black, white, peak = first_picture(path)[16, 16::32, 1]
    assert black < 5 and 190 < white < 235 and peak > 250
    assert (facts_of(path).hdr, facts_of(path).depth) == (True, 10)


@pytest.mark.parametrize("transfer", hdr.TRANSFERS)
def test_tone_mapping_keeps_the_order_of_greys(transfer):
    greys = np.arange(0, 65536, 64, dtype=np.uint16)[:, None].repeat(3, axis=1)
    assert (np.diff(hdr.tone_map(greys, transfer).astype(int), axis=0) >= 0).all()


def test_every_sound_and_subtitle_track_is_listed(tmp_path):
    facts = facts_of(make_clip(tmp_path / "a.mkv", 1, 1, size=SMALL, sound=[1, 2], subtitles="Hello"))
    assert [stream.kind for stream in facts.streams] == ["video", "audio", "audio", "subtitle"]


def test_cover_art_is_not_taken_for_the_video(tmp_path):
    clip = make_clip(tmp_path / "a.mp4", 1, 1, size=SMALL)
    facts = facts_of(remux(clip, tmp_path / "b.mp4", cover=True))
    assert (facts.seconds, facts.width, [stream.codec for stream in facts.streams]) == (1, 128, ["h264"])


def test_a_two_frame_gif_is_read(tmp_path):
    reading = take_fingerprint(make_clip(tmp_path / "a.gif", 1, 0.2, rate=10, codec="gif", pixel_format="rgb8"))
    assert (reading.facts.seconds, reading.facts.frame_rate, reading.facts.damaged) == (0.2, 10, False)
    assert reading.thumbnail.startswith(b"\xff\xd8")


def test_a_frame_rate_of_zero_is_read(tmp_path):
    path = make_clip(tmp_path / "a.avi", 1, 2, size=SMALL, codec="mjpeg", pixel_format="yuvj420p")
    data = bytearray(path.read_bytes())
    for header, offset in (b"avih", 8), (b"strh", 32):  # microseconds a frame, and frames a second
        place = data.index(header) + offset
        data[place : place + 4] = bytes(4)
    path.write_bytes(data)
    facts = facts_of(path)
    assert facts.seconds * facts.frame_rate == pytest.approx(50)


def test_time_starts_at_the_first_frame(tmp_path):
    late = remux(make_clip(tmp_path / "a.mp4", 1, 1, size=SMALL), tmp_path / "b.mkv", retime=lambda time: time + 10)
    with Reader(late) as reader:
        assert [picture.time for picture in reader.pictures()] == pytest.approx(np.arange(25) / 25)
    assert not facts_of(late).damaged


def test_a_screen_recording_may_hold_a_frame(tmp_path):
    clip = make_clip(tmp_path / "a.mp4", 1, 2, size=SMALL, options={"bf": "0"})
    facts = facts_of(remux(clip, tmp_path / "b.mkv", retime=lambda time: time + 20 * (time >= 1)))
    assert (facts.seconds, facts.seekable, facts.damaged) == (22, True, False)


@pytest.mark.parametrize("jump", [0, 5000], ids=["backwards", "forwards"])
def test_timestamps_that_jump_are_joined_up(tmp_path, jump):
    clip = make_clip(tmp_path / "a.mp4", 1, 2, size=SMALL)
    parts = [
        remux(clip, tmp_path / "part.ts", lambda time, s=start: time + s).read_bytes() for start in (100, 50 + jump)
    ]
    (joined := tmp_path / "b.ts").write_bytes(b"".join(parts))
    with Reader(joined) as reader:
        assert [picture.time for picture in reader.pictures()] == pytest.approx(np.arange(100) / 25)
    facts = facts_of(joined)
    assert (facts.seconds, facts.seekable) == (4, False)


def test_a_recording_that_starts_between_key_frames_holds_its_first_picture_and_is_not_damaged(tmp_path):
    path = make_clip(tmp_path / "a.ts", 1, 3, size=SMALL, options={"g": "25", "bf": "0"})
    with av.open(str(path)) as container:
        start = [packet.pos for packet in container.demux(video=0)][10]
    path.write_bytes(path.read_bytes()[start:])
    facts = facts_of(path)
    assert (facts.seconds, facts.damaged) == (2.6, False)
    with Reader(path) as reader:
        first, second, *_ = reader.pictures()
    assert [first.time, first.seconds, second.time] == pytest.approx([0, 0.64, 0.64])


@pytest.mark.parametrize("suffix", [".mp4", ".mkv", ".flv", ".avi", ".asf"])
def test_sound_that_outlasts_the_pictures_is_not_damage(tmp_path, suffix):
    storing = {"codec": "mpeg4", "sound_codec": "libmp3lame"} if suffix in (".avi", ".asf") else {}
    clip = make_clip(tmp_path / f"a{suffix}", 1, 5, size=SMALL, sound=1, options={"bf": "0"}, **storing)
    facts = facts_of(remux(clip, tmp_path / f"b{suffix}", keep=lambda kind, time: kind == "audio" or time < 1.99))
    assert facts.seconds == pytest.approx(2, abs=0.1)
    assert not facts.damaged


@pytest.mark.parametrize("name", ["clip:1.mp4", "-y.mp4", "视频 🎬\n<b>.MP4", "%03d.mp4", "caf\udce9.mp4"])
def test_any_name_is_only_a_name(tmp_path, monkeypatch, name):
    path = make_clip(tmp_path / "a.mp4", 1, 0.2, size=SMALL).rename(tmp_path / possible(name))
    monkeypatch.chdir(tmp_path)
    assert facts_of(path.relative_to(tmp_path)).seconds == 0.2
