"""Parts that FFmpeg does not show: inside the pictures' packets, in subtitles, and in the rarer containers."""

import random
import struct
from contextlib import suppress
from fractions import Fraction

import av
import pytest
from extra_parts import box, copy_with, xmp
from hypothesis import given, settings
from hypothesis import strategies as st

from provena_desktop.media.parts import list_parts
from provena_desktop.media.parts.carried import Carried
from provena_desktop.media.parts.styling import header_styles, read_cue
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.rules.missing_parts import missing_parts

NOISE = random.Random(1).randbytes(300)
KEYWORD = xmp("<dc:subject><rdf:Bag><rdf:li>wedding</rdf:li></rdf:Bag></dc:subject>")
CODECS = {"wmv": "wmv2", "flv": "flv", "mxf": "mpeg2video", "ogv": "libvpx", "mpg": "mpeg2video", "vob": "mpeg2video"}
CODECS |= {"nut": "mpeg4", "ivf": "libvpx"}
MAKER = bytes(range(16, 32))


def parts(path, in_full=True):
    return list_parts(path, in_full, lambda: None)


def lost(dropped, kept, **given):
    return [part.name for part in missing_parts(parts(dropped), [parts(kept)], **given)]


def written(path, data):
    path.write_bytes(data)
    return path


def clip(path, codec, change=lambda number, data: data, frames=12, **options):
    """A grey clip, each of whose packets has gone through `change`."""
    width, height = (720, 576) if codec == "dvvideo" else (64, 64)
    pixels = "yuvj420p" if codec == "mjpeg" else "yuv420p"
    options |= {"x265-params": "log-level=none:pools=none"} if codec == "libx265" else {}
    with av.open(str(path), "w") as made:
        track = made.add_stream(codec, 25, options, width=width, height=height, pix_fmt=pixels)
        packets = []
        for number in range(frames):
            frame = av.VideoFrame(width, height, pixels)
            for plane in frame.planes:
                plane.update(b"\x80" * plane.buffer_size)
            frame.pts = number
            packets += track.encode(frame)
        for number, old in enumerate([*packets, *track.encode(None)]):
            new = av.Packet(change(number, bytes(old)))
            new.stream, new.time_base, new.is_keyframe = track, old.time_base, old.is_keyframe
            new.pts, new.dts, new.duration = old.pts, old.dts, 1
            made.mux(new)
    return path


def taped(path, *times, first=0):
    """A DV frame for each time, given as YYMMDDhhmmss. The timecode counts from 00:12:03:00."""

    def stamp(number, data):
        year, month, day, hour, minute, second = bytes.fromhex(times[number])
        frame = bytearray(data)
        frame[86:91] = [0x13, first + number, 0x03, 0x12, 0]
        frame[253:263] = [0x62, 0xFF, 0xC0 | day, 0xE0 | month, year, 0x63, 0xFF, 0x80 | second, 0x80 | minute, hour]
        return bytes(frame)

    return clip(path, "dvvideo", stamp, len(times))


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return clip(tmp_path_factory.mktemp("hidden") / "plain.mp4", "libx264")


@pytest.fixture(scope="module")
def rare(plain):
    return {suffix: clip(plain.with_suffix(f".{suffix}"), codec) for suffix, codec in CODECS.items()}


@pytest.mark.parametrize("in_full", [False, True])
def test_a_tape_has_its_date_and_timecode(tmp_path, in_full):
    tape = taped(tmp_path / "tape.avi", "990704123005", "990704123006")
    found = parts(tape, in_full)
    assert [(part.name, part.value) for part in found.parts[1:]] == [
        ("capture time", "1999-07-04T12:30:05"),
        ("timecode", "00:12:03:00"),
    ]
    remux = copy_with(tape, tmp_path / "tape.mov")
    assert lost(tape, remux) == lost(remux, tape) == []


def test_later_takes_count_and_a_cut_is_in_its_tape(plain, tmp_path):
    tape = taped(tmp_path / "tape.avi", "990704123005", "031225090000", "040101000000")
    cut = taped(tmp_path / "cut.avi", "031225090000", "040101000000", first=1)
    assert lost(tape, plain) == ["capture time", "dates of later takes", "timecode"]
    assert lost(cut, tape, has_same_pictures=True) == []


def test_a_tape_whose_clock_was_not_set_has_no_date(tmp_path):
    assert parts(taped(tmp_path / "a.avi", "700101000000")).taken == ""
    assert len(parts(clip(tmp_path / "b.avi", "dvvideo", frames=1)).parts) == 1


def with_note(codec, kind, note):
    """Puts `note(number)` in each packet, as that format would."""

    def change(number, data):
        body = note(number)
        if codec == "mjpeg":
            return data[:2] + b"\xff\xe1" + (len(body) + 2).to_bytes(2) + body + data[2:]
        if codec == "mpeg2video":
            return data.replace(b"\0\0\1\1", b"\0\0\1\xb2" + body + b"\0\0\1\1", 1)
        if kind == "unit":
            return data + b"\0\0\1\x7c\1" + body
        head = b"\6" if codec == "libx264" else b"\x4e\1"
        return b"\0\0\0\1" + head + bytes([kind, len(body)]) + body + b"\x80" + data

    return change


@pytest.mark.parametrize(
    ("codec", "kind", "start", "name"),
    [
        ("libx264", 5, b"MISPmicrosectime", "data inside the pictures"),
        ("libx264", 4, b"\xb5\x12\x34", "data inside the pictures"),
        ("libx264", 4, b"\xb5\0\x31GA94\3\x41\xff\xfc", "closed captions"),
        ("libx265", 5, MAKER, "data inside the pictures"),
        ("libx265", 4, b"\xb5\0\x3c\0\1\4", "HDR10+ data"),
        ("libx265", "unit", b"\x19", "Dolby Vision data"),
        ("mpeg2video", None, b"GPS", "data inside the pictures"),
        ("mjpeg", None, b"Note", "data inside the pictures"),
    ],
)
def test_data_in_the_pictures_counts_to_the_last_frame(tmp_path, codec, kind, start, name):
    one = clip(tmp_path / "a.mp4", codec, with_note(codec, kind, lambda number: start + b"ab"))
    other = clip(tmp_path / "b.mp4", codec, with_note(codec, kind, lambda number: start + b"a%c" % (98 + number // 11)))
    assert lost(one, clip(tmp_path / "bare.mp4", codec)) == lost(one, other) == [name]
    assert lost(one, other, has_same_pictures=True) == []
    for suffix in ("mkv", "avi" if codec == "mjpeg" else "ts"):
        remux = copy_with(one, tmp_path / f"a.{suffix}")
        assert lost(one, remux) == lost(remux, one) == []


@pytest.mark.parametrize(
    "note", [MAKER + b"Lavc61.3.100 / VAAPI 1.22\0", MAKER, bytes.fromhex("47564adc5c4c433f94efc5113cd143a8") + b"\3\1"]
)
def test_an_encoders_banner_carries_nothing(plain, tmp_path, note):
    assert lost(clip(tmp_path / "a.mp4", "libx264", with_note("libx264", 5, lambda number: note)), plain) == []


def test_data_in_av1_is_found():
    carried = Carried("av1", b"")
    carried.add(b"\x12\0" + b"\x2a\x07\4\xb5\0\x3c\0\1\x80" + b"\x32\2ab")
    assert [(part.name, part.value) for part in carried.parts()] == [("HDR10+ data", "5 bytes")]


def test_the_timecode_in_mpeg_2_is_found(plain, tmp_path):
    master = clip(tmp_path / "a.mpg", "mpeg2video", gop_timecode="10:02:03:04")
    assert [part.value for part in missing_parts(parts(master), [parts(plain)])] == ["10:02:03:04"]


@pytest.mark.parametrize(
    ("added", "name"), [(box("colr", b"prof", NOISE), "colour profile"), (box("gama", b"\0\2\0\0"), "gamma")]
)
def test_a_colour_profile_is_found(plain, tmp_path, added, name):
    data = bytearray(plain.read_bytes())
    movie = data.rindex(b"moov")
    for code in (b"moov", b"trak", b"mdia", b"minf", b"stbl", b"stsd", b"avc1"):
        at = data.index(code, movie) - 4
        data[at : at + 4] = (int.from_bytes(data[at : at + 4]) + len(added)).to_bytes(4)
    at = data.index(b"avcC", movie) - 4
    tagged = written(tmp_path / "a.mp4", data[:at] + added + data[at:])
    assert lost(tagged, plain) == [name]
    assert name in [part.name for part in parts(tagged, in_full=False).parts]


def with_styled_cue(source, target, style):
    with av.open(str(source)) as given, av.open(str(target), "w") as made:
        picture, track = made.add_stream_from_template(given.streams[0]), made.add_mux_stream("mov_text")
        cue = av.Packet(b"\0\x08Hi there" + style)
        cue.stream, cue.time_base, cue.pts, cue.dts, cue.duration = track, Fraction(1, 1000), 0, 0, 400
        made.mux(cue)
        for packet in given.demux():
            if packet.size:
                packet.stream = picture
                made.mux(packet)
    return target


def test_styling_counts_and_is_the_same_in_each_format(plain, tmp_path):
    def style(face, colour):
        return box("styl", struct.pack(">HHHHBB", 1, 3, 8, 1, face, 16), colour)

    italic = with_styled_cue(plain, tmp_path / "italic.mp4", style(2, b"\xff" * 4))
    red = with_styled_cue(plain, tmp_path / "red.mp4", style(2, b"\xff\0\0\xff"))
    marked = copy_with(plain, tmp_path / "marked.mkv", cues=[(0, "Hi <i>there</i>")])
    bare = copy_with(plain, tmp_path / "bare.mkv", cues=[(0, "Hi there")])
    assert lost(italic, bare) == lost(marked, bare) == lost(red, italic) == ["styling of subtitles"]
    assert lost(italic, marked) == lost(marked, italic) == lost(bare, red) == []


def test_an_ass_header_counts_unless_it_is_ffmpegs_own():
    header = (
        b"[Script Info]\r\n; Script generated by FFmpeg/Lavc\r\nScriptType: v4.00+\r\n\r\n[V4+ Styles]\r\n"
        b"Style: Default,Arial,16,&Hffffff,&Hffffff,&H0,&H0,0,0,0,0,100,100,0,0,1,1,0,2,10,10,10,1\r\n"
    )
    assert header_styles("ass", header) == b""
    assert header_styles("ass", header.replace(b"Arial", b"Futura")).startswith(b"Style: Default,Futura,16")
    assert read_cue("ass", b"0,0,Default,,0,0,0,,{\\i1}Hi{\\i0}", b"") == read_cue("subrip", b"<i>Hi</i>", b"")
    assert read_cue("ass", b"0,0,Sign,Anna,0,0,0,,Hi", b"") == (b"Hi", b"0,Sign,Anna,0,0,0,")


def inside(suffix, data, added):
    """The file with more in it, where its format allows that."""
    if suffix == "wmv":
        extra = bytes(range(16)) + (24 + len(added)).to_bytes(8, "little") + added
        size, count = struct.unpack_from("<QI", data, 16)
        return data[:16] + struct.pack("<QI", size + len(extra), count + 1) + data[28:30] + extra + data[30:]
    if suffix == "flv":
        script = b"\2\0\6onNote\2" + len(added).to_bytes(2) + added
        return data + b"\x12" + len(script).to_bytes(3) + bytes(7) + script + (len(script) + 11).to_bytes(4)
    if suffix == "mxf":
        return data + bytes.fromhex("060e2b34010101010e0b010203040506") + b"\x83" + len(added).to_bytes(3) + added
    if suffix in ("mpg", "vob"):
        return data + b"\0\0\1\xbf" + len(added).to_bytes(2) + added
    return data + added


@pytest.mark.parametrize("suffix", CODECS)
def test_nothing_hides_in_a_rarer_container(rare, tmp_path, suffix):
    file, more = rare[suffix], tmp_path / f"a.{suffix}"
    assert [part.name for part in parts(file).parts] == ["picture"]
    assert "keywords" in lost(written(more, inside(suffix, file.read_bytes(), KEYWORD)), file)
    if suffix != "ivf":  # where it would be read as a picture
        noise = NOISE * (20 if suffix == "nut" else 1)
        assert "unknown data in the container" in lost(written(more, inside(suffix, file.read_bytes(), noise)), file)


def test_nested_metadata_in_flv_is_found(rare, tmp_path):
    data = rare["flv"].read_bytes()
    at, cues = data.index(b"\0\x08duration"), b"\0\x09cuePoints\x0a\0\0\0\1\2\0\2Hi"
    size = (int.from_bytes(data[14:17]) + len(cues)).to_bytes(3)
    marked = written(tmp_path / "a.flv", data[:14] + size + data[17:at] + cues + data[at:])
    assert lost(marked, rare["flv"]) == ["unknown data in the container"]


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.sampled_from(list(CODECS)), st.integers(0, 10**6))
def test_damage_to_a_rarer_container_causes_no_crash(rare, suffix, seed):
    chance, data = random.Random(seed), bytearray(rare[suffix].read_bytes())
    for _ in range(chance.randrange(12)):
        data[chance.randrange(len(data))] = chance.choice([0, 1, 255, chance.randrange(256)])
    path = written(rare[suffix].with_stem("damaged"), data[: chance.choice([None, chance.randrange(len(data))])])
    with suppress(Unreadable):
        found = parts(path)
        assert missing_parts(found, [found]) == []


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([b"\0\0\1", b"\6\5", b"\xb2", b"GA94\3", b"\0\0\0\x16styl", b"\xff\xe1"]) | st.binary())
)
def test_any_packet_can_be_read(pieces):
    data = b"".join(pieces)
    for codec in ("h264", "hevc", "mpeg2video", "av1", "mjpeg", "dvvideo"):
        Carried(codec, data).add(data * (12_000 // (len(data) or 1) + 1) if codec == "dvvideo" else data)
    for codec in ("mov_text", "ass", "subrip"):
        assert len(read_cue(codec, data, data).words) <= len(data)
