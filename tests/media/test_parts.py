"""What is listed of real files, and what one is found to have that another lacks."""

import random
from contextlib import suppress

import av
import numpy as np
import pytest
from clips import make_clip
from edit_lists import Edit, with_edits
from extra_parts import add_random_part, box, copy_with, with_box
from hypothesis import given, settings
from hypothesis import strategies as st

from provena_desktop.media.parts import list_parts
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.parts import parts_from_json, parts_to_json
from provena_desktop.model.rules.missing_parts import missing_parts
from provena_desktop.model.xmp import read_xmp, write_xmp

SMALL = {"size": (64, 36), "rate": 10}
PHONE = {"creation_time": "2021-06-01T10:00:00Z", "location": "+48.8789+002.3376+048.928/", "title": "Día 1"}


def parts(path, in_full=True):
    return list_parts(path, in_full, lambda: None)


def lost(dropped, kept, in_full=True):
    return [part.name for part in missing_parts(parts(dropped, in_full), [parts(kept, in_full)])]


def written(path, data):
    path.write_bytes(data)
    return path


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return make_clip(tmp_path_factory.mktemp("parts") / "plain.mp4", 1, 3, sound=1, options={"g": "10"}, **SMALL)


@pytest.fixture(scope="module")
def samples(plain):
    rich = {"tags": PHONE, "chapters": [(0, "One")], "cues": [(0, "Hello")]}
    files = [copy_with(plain, plain.with_name(f"rich.{suffix}"), **rich) for suffix in ("mp4", "mkv")]
    files += [copy_with(plain, plain.with_name("plain.ts"))]
    return [*files, make_clip(plain.with_name("plain.avi"), 1, 1, codec="mpeg4", **SMALL)]


@pytest.mark.parametrize("in_full", [False, True])
@pytest.mark.parametrize("suffix", ["mp4", "mov", "mkv", "ts", "flv"])
def test_a_plain_file_has_only_its_picture_and_sound(plain, tmp_path, suffix, in_full):
    found = parts(copy_with(plain, tmp_path / f"a.{suffix}"), in_full)
    assert [part.name for part in found.parts] == ["picture", "sound track 1"]
    assert found.parts[0].value == "h264, 64×36, 10 frames a second, 8 bits, 4:2:0"
    assert (found.is_complete, found.taken) == (in_full, "")


@pytest.mark.parametrize("seed", range(100))
def test_a_random_part_is_missing_from_the_copy_without_it(plain, tmp_path, seed):
    what = add_random_part(plain, tmp_path / "more.mp4", random.Random(seed))
    more = parts(tmp_path / "more.mp4")
    assert missing_parts(more, [parts(plain)]), what
    assert missing_parts(parts(plain), [more]) == missing_parts(more, [more]) == [], what
    assert parts_from_json(parts_to_json(more)) == more


@pytest.mark.parametrize("in_full", [False, True])
def test_parts_are_the_same_in_another_container(plain, samples, in_full):
    mp4, mkv = samples[:2]
    assert lost(mp4, mkv, in_full) == lost(mkv, mp4, in_full) == []
    assert lost(mp4, plain, in_full) == ["subtitle track 1", "chapters", "capture time", "place", "title"]
    assert parts(mkv, in_full).taken == "2021-06-01T10:00:00+00:00"


def test_a_sidecar_stands_for_the_tags_only(plain, samples):
    rich, bare = parts(samples[0]), parts(plain)
    sidecar = read_xmp(write_xmp(missing_parts(rich, [bare])))
    assert [part.name for part in missing_parts(rich, [bare], sidecar)] == ["subtitle track 1", "chapters"]


@pytest.mark.parametrize(
    ("one", "other", "name"),
    [
        ({"cues": [(0.5, "Hello")]}, {"cues": [(0.5, "Bonjour")]}, "subtitle track 1"),
        ({"cues": [(0.5, "Hello")]}, {"cues": [(0.7, "Hello")]}, "subtitle track 1"),
        ({"chapters": [(0, "One")]}, {"chapters": [(0, "Un")]}, "chapters"),
        ({"chapters": [(0, "One")]}, {"chapters": [(1, "One")]}, "chapters"),
        ({"attachment": b"one"}, {"attachment": b"two"}, "attachment notes.bin"),
        ({"second_picture": 0}, {"second_picture": 200}, "picture track 2"),
        ({"track_tags": {"language": "fra"}}, {"track_tags": {"language": "deu"}}, "language (sound)"),
    ],
)
def test_contents_count_and_not_only_their_number(plain, tmp_path, one, other, name):
    files = copy_with(plain, tmp_path / "a.mkv", **one), copy_with(plain, tmp_path / "b.mkv", **other)
    assert lost(*files) == [name]
    assert len({missing_parts(parts(file), [parts(plain)])[0].identity for file in files}) == 2


@pytest.mark.parametrize(
    ("shift", "text", "count"), [(1.0, "Two", 0), (1.2, "Two", 2), (None, "Two", 2), (1.0, "Deux", 2)]
)
def test_a_trim_may_have_the_keepers_cues_and_chapters_cut_to_its_span(plain, tmp_path, shift, text, count):
    whole = [(0, "One"), (1, "Two"), (2, "Three")]
    cut = [(0, text), (1, "Three")]
    kept = parts(copy_with(plain, tmp_path / "whole.mkv", cues=whole, chapters=whole))
    trim = parts(copy_with(plain, tmp_path / "trim.mp4", cues=cut, chapters=cut))
    assert len(missing_parts(trim, [kept], shifts=[shift])) == count
    assert len(missing_parts(kept, [trim], shifts=[-1.0])) == 2


def test_sound_with_no_decoder_counts_by_its_bytes(plain, tmp_path):
    data = make_clip(tmp_path / "pcm.mov", 1, 1, sound=1, sound_codec="pcm_s16le", **SMALL).read_bytes()
    spatial = written(tmp_path / "spatial.mov", b"zzzz".join(data.rsplit(b"sowt", 1)))
    assert lost(spatial, tmp_path / "pcm.mov") == ["sound track 1"]


@pytest.mark.parametrize(("shift", "names"), [(-0.6, []), (-2.5, ["hidden footage or data"])])
def test_an_edit_list_may_hide_only_the_run_up_from_a_key_frame(plain, tmp_path, shift, names):
    assert lost(copy_with(plain, tmp_path / "cut.mp4", shift=shift), plain) == names


def test_an_edit_list_that_hides_the_end_is_found(plain, tmp_path):
    data = bytearray(plain.read_bytes())
    at = data.rindex(b"elst", 0, data.rindex(b"vide")) + 12
    data[at : at + 4] = (int.from_bytes(data[at : at + 4]) // 2).to_bytes(4)
    assert lost(written(tmp_path / "short.mp4", data), plain) == ["hidden footage or data"]


@pytest.mark.parametrize(
    ("edits", "is_lost"),
    [
        ([Edit(2), Edit(9, 0)], False),
        ([Edit(9, 0, rate=0.5)], True),
        ([Edit(1, 0, rate=0), Edit(9, 0)], True),
        ([Edit(1, 0), Edit(2), Edit(9, 1)], True),
    ],
)
def test_what_an_edit_list_asks_for_and_the_decoder_ignores_is_a_part(plain, tmp_path, edits, is_lost):
    names = lost(with_edits(plain, tmp_path / "edited.mp4", edits), plain)
    assert ("pauses or changes of speed in an edit list" in names) == is_lost


def test_a_matroska_track_that_ffmpeg_skips_is_found(plain, tmp_path):
    data = copy_with(plain, tmp_path / "a.mkv", cues=[(0, "Hello")]).read_bytes()
    logo = written(tmp_path / "logo.mkv", data.replace(b"\x83\x81\x11", b"\x83\x81\x10", 1))
    assert lost(logo, plain) == ["a track of an unknown type"]


def test_empty_padding_carries_nothing(plain, tmp_path):
    data = with_box(plain.read_bytes(), box("free", bytes(5000)), "moov") + box("skip", b"Made by a muxer") + bytes(99)
    assert lost(written(tmp_path / "padded.mp4", data), plain) == []


@pytest.mark.parametrize("index", range(4))
def test_bytes_after_the_end_are_found_in_each_container(samples, tmp_path, index):
    file = samples[index]
    longer = written(tmp_path / file.name, file.read_bytes() + random.Random(1).randbytes(2000))
    assert {"data after the end", "data between the packets"} & set(lost(longer, file))


def test_a_stream_that_starts_late_is_found(tmp_path):
    first = make_clip(tmp_path / "first.mp4", 1, 12, **SMALL)
    padded = copy_with(first, tmp_path / "first.ts", options={"muxrate": "4000000"})
    late = copy_with(first, tmp_path / "late.ts", shift=12, options={"mpegts_start_pid": "512"})
    whole = written(tmp_path / "whole.ts", padded.read_bytes() + late.read_bytes() + padded.read_bytes())
    assert lost(padded, first) == []
    assert lost(whole, first) == ["late or unlisted track 1"]


@pytest.mark.parametrize(
    ("name", "codec", "pixels"), [("a.mov", "qtrle", "argb"), ("a.webm", "libvpx-vp9", "yuva420p")]
)
def test_transparency_needs_the_same_transparency(plain, tmp_path, name, codec, pixels):
    def matte(path, alpha):
        with av.open(str(path), "w") as made:
            track = made.add_stream(codec, width=32, height=32, pix_fmt=pixels)
            picture = np.full((32, 32, 4), (90, 90, 90, alpha), np.uint8)
            made.mux([*track.encode(av.VideoFrame.from_ndarray(picture, "rgba")), *track.encode(None)])
        return path

    clear, opaque = matte(tmp_path / name, 100), matte(tmp_path / f"opaque {name}", 255)
    assert lost(clear, plain) == lost(clear, plain, in_full=False) == lost(clear, opaque) == ["transparency"]
    assert lost(clear, clear) == []


def test_hdr_settings_are_found_inside_the_pictures(plain, tmp_path):
    options = {"x265-params": "log-level=none:pools=none:max-cll=1000,400"}
    hdr = make_clip(tmp_path / "hdr.mp4", 1, 0.3, codec="libx265", options=options, size=(64, 64), rate=10)
    assert "HDR light levels" in lost(hdr, plain)
    assert lost(copy_with(hdr, tmp_path / "hdr.mkv"), hdr) == []


def test_what_is_not_a_video_is_unreadable(tmp_path):
    for in_full in (False, True):
        with pytest.raises(Unreadable):
            parts(written(tmp_path / "a.mp4", b"words"), in_full)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.integers(0, 3), st.integers(0, 10**6))
def test_damage_causes_no_crash(samples, index, seed):
    chance, data = random.Random(seed), bytearray(samples[index].read_bytes())
    for _ in range(chance.randrange(12)):
        data[chance.randrange(-2500, 1500)] = chance.choice([0, 1, 255, chance.randrange(256)])
    cut = chance.choice([len(data), chance.randrange(len(data))])
    path = written(samples[index].with_stem("damaged"), data[:cut])
    for in_full in (False, True):
        with suppress(Unreadable):
            found = parts(path, in_full)
            assert parts_from_json(parts_to_json(found)) == found
            assert missing_parts(found, [found]) == []
