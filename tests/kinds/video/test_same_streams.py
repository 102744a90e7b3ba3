from fractions import Fraction

import av
import pytest
from clips import make_clip
from hypothesis import given, strategies
from remux import remux

from provena_desktop.kinds.video.verify.same_streams import find_same_streams
from provena_desktop.media.units import wrapping_of
from provena_desktop.model.errors import Unreadable

TINY = {"size": (96, 54), "options": {"g": "25"}}
BOTH, PICTURES, NEITHER = (True, True), (True, False), (False, False)


def same(dropped, kept):
    return tuple(find_same_streams(dropped, kept, [], lambda: None))


def repack(source, target, change=lambda packet: packet, stage=lambda stream: None):
    """Copies packets. `change` may alter or leave out each one, and `stage` may alter the picture track."""
    with av.open(str(source)) as given, av.open(str(target), "w") as made:
        streams = [made.add_stream_from_template(stream) for stream in given.streams]
        stage(streams[0])
        for packet in given.demux():
            index = packet.stream.index
            if packet.size and (packet := change(packet)) is not None:
                packet.stream = streams[index]
                made.mux(packet)
    return target


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return make_clip(tmp_path_factory.mktemp("streams") / "source.mp4", 1, 3, sound=1, **TINY)


@pytest.mark.parametrize("suffix", ["mkv", "mov", "ts"])
def test_a_remux_is_the_same_both_ways(source, tmp_path, suffix):
    copy = remux(source, tmp_path / f"copy.{suffix}")
    assert (same(copy, source), same(source, copy)) == (BOTH, BOTH)


@pytest.mark.parametrize(("how", "suffix"), [({"codec": "libx265"}, "ts"), ({"sound_codec": "pcm_s16le"}, "mkv")])
def test_other_formats_are_seen_through_their_packaging(tmp_path, how, suffix):
    first = make_clip(tmp_path / "first.mov", 1, 1, sound=1, size=(96, 54), **how)
    copy = remux(first, tmp_path / f"copy.{suffix}")
    assert (same(copy, first), same(first, copy)) == (BOTH, BOTH)
    assert same(make_clip(tmp_path / "other.mov", 1, 1, sound=2, size=(96, 54), **how), first) == PICTURES


def test_a_lossless_cut_lies_in_its_source_and_not_the_other_way(source, tmp_path):
    cut = remux(source, tmp_path / "cut.mkv", lambda time: time - Fraction(1, 2), lambda _, time: 1 <= time < 2)
    assert (same(cut, source), same(source, cut)) == (BOTH, NEITHER)


def test_what_an_edit_list_hides_is_not_shown(source, tmp_path):
    hiding = remux(source, tmp_path / "hiding.mp4", lambda time: time - Fraction(1, 2))
    assert (same(hiding, source), same(source, hiding)) == (BOTH, NEITHER)


def test_another_pace_turn_colour_or_encoding_differs(source, tmp_path):
    others = [
        remux(source, tmp_path / "slow.mp4", lambda time: time * Fraction(101, 100)),
        make_clip(tmp_path / "again.mp4", 1, 3, sound=1, crf=24, **TINY),
        repack(source, tmp_path / "mirrored.mp4", stage=lambda stream: stream.set_display_rotation(0, hflip=True)),
        repack(source, tmp_path / "upended.mp4", stage=lambda stream: stream.set_display_rotation(180)),
        repack(source, tmp_path / "hdr.mkv", stage=lambda stream: setattr(stream.codec_context, "color_trc", 16)),
        repack(source, tmp_path / "stereo.mkv", stage=lambda stream: stream.metadata.update(stereo_mode="left_right")),
    ]
    assert {same(*pair) for other in others for pair in ((other, source), (source, other))} == {NEITHER}


def test_a_message_within_the_pictures_counts(source, tmp_path):
    def captioned(packet):
        if packet.stream.type != "video" or packet.pts * packet.time_base != 2:
            return packet
        data = b"\0\0\0\x08\x06\x04\x04\xb5abc\x80" + bytes(packet)
        made = av.Packet(len(data))
        made.update(data)
        for name in "pts", "dts", "duration", "time_base", "is_keyframe":
            setattr(made, name, getattr(packet, name))
        return made

    assert same(repack(source, tmp_path / "captioned.mp4", captioned), source) == NEITHER


def test_sound_that_is_moved_missing_or_cut_short_differs(source, tmp_path):
    def delayed(packet):
        if packet.stream.type == "audio":
            packet.pts = packet.dts = packet.pts + round(0.06 / packet.time_base)
        return packet

    silent = remux(source, tmp_path / "silent.mp4", keep=lambda kind, _: kind == "video")
    short = remux(source, tmp_path / "short.mp4", keep=lambda kind, time: kind == "video" or time < 2.8)
    assert same(repack(source, tmp_path / "delayed.mkv", delayed), source) == PICTURES
    assert [same(source, silent), same(source, short)] == [PICTURES] * 2
    assert [same(silent, source), same(short, source)] == [BOTH] * 2


def test_a_file_that_is_not_a_video_is_unreadable(source, tmp_path):
    (tmp_path / "text.mp4").write_text("words")
    with pytest.raises(Unreadable):
        same(source, tmp_path / "text.mp4")


PIECES = strategies.sampled_from([b"\0\0\1", b"\0", b"\xff", b"\x06", b"\x67", b"\x42", b"\x4e"])
BYTES = strategies.lists(PIECES | strategies.binary(max_size=9), max_size=12).map(b"".join)


@given(strategies.sampled_from(["h264", "hevc", "aac", "vp9"]), BYTES, BYTES)
def test_any_bytes_are_unwrapped_or_refused(codec, header, packet):
    wrapping = wrapping_of(codec)
    try:
        wrapping.configure(header)
        parts = wrapping.unwrap(packet)
    except Unreadable:
        return
    assert all(isinstance(part, bytes) for part in parts)
