"""Edited copies are found, and what was done is laid at the copy's door, never at the master's."""

import av
import numpy as np
import pytest
from clips import footage, make_clip, resized, still, title
from kinds.video.scenes import (
    barred,
    blurred,
    cropped,
    ends,
    greyed,
    matches,
    mirrored,
    noisy,
    several,
    subject,
    the_copy,
    toned,
)
from pytest import approx

from provena_desktop.kinds.video.describe.generation import _later
from provena_desktop.model.framing import Turn
from provena_desktop.model.match import PLAIN_CHANGES, Change, Kind, Rule
from provena_desktop.model.proof import Later
from provena_desktop.model.rules.loss_kinds import COLOUR, Sides

SECONDS = 5
CAPTION = title("WAIT FOR IT", down=0.92, size=0.08)
GRADE = toned(lambda level: level**0.75 * 1.1 - 0.05)


def played(path):
    """A file's decoded pictures as footage, so that a clip of it is truly a later generation."""
    with av.open(str(path)) as container:
        frames = [frame.to_ndarray(format="rgb24") for frame in container.decode(video=0)]
    return lambda time, width, height: resized(frames[min(round(time * 25), len(frames) - 1)], width, height)


def remuxed(source, target):
    with av.open(str(source)) as given, av.open(str(target), "w") as made:
        stream = made.add_stream_from_template(given.streams.video[0])
        for packet in given.demux(video=0):
            if packet.size:
                packet.stream = stream
                made.mux(packet)
    return target


@pytest.fixture(scope="module")
def master_file(tmp_path_factory):
    return make_clip(tmp_path_factory.mktemp("master") / "master.mp4", 1, SECONDS, crf=18)


@pytest.fixture(scope="module")
def master(master_file):
    return subject(master_file)


@pytest.fixture(scope="module")
def copy(master_file, clip):
    pictures = played(master_file)
    return lambda seconds=SECONDS, crf=27, **how: clip(pictures, seconds, crf=crf, **how)


@pytest.mark.parametrize(
    ("how", "changes"),
    [
        ({}, ""),
        ({"codec": "libx265", "crf": 30}, ""),
        ({"size": (160, 90), "crf": 33}, "resized"),
        ({"rate": 15}, "frame-rate"),
        ({"rate": 30}, "frame-rate"),
        ({"edit": mirrored}, "mirrored"),
        ({"edit": lambda pixels, time: pixels[::-1]}, "mirrored"),
        ({"edit": lambda pixels, time: np.rot90(pixels)}, "rotated"),
        ({"edit": lambda pixels, time: np.rot90(pixels, 2)}, "rotated"),
        ({"edit": barred(320, 240)}, "bars"),
        ({"edit": barred(180, 320, blurred)}, "bars resized"),
        ({"edit": cropped(0.85, 0.85)}, "cropped"),
        ({"edit": cropped(81 / 256, 1)}, "cropped"),
        ({"edit": cropped(9 / 16, 1)}, "cropped"),
        ({"edit": CAPTION}, "overlay"),
        ({"edit": title("TV 7", across=0.15, down=0.12, size=0.1, band=False)}, "overlay"),
        ({"edit": GRADE}, "recoloured"),
        ({"edit": greyed}, "recoloured"),
        ({"edit": several(mirrored, GRADE, CAPTION), "size": (192, 108)}, "mirrored recoloured overlay resized"),
    ],
    ids=lambda value: value.replace(" ", "+") if isinstance(value, str) else "",
)
def test_an_edit_is_found_whole_and_named(master, copy, how, changes):
    match = the_copy(master, copy(**how))
    assert ends(match) == approx([0, SECONDS, 0, SECONDS], abs=0.05)
    assert match.changes == match.b.edits == {Change.RE_ENCODED, *map(Change, changes.split())}
    assert not match.a.edits
    assert match.detail <= 1.05


def test_a_trim_between_samples_is_placed_to_the_frame(master, copy):
    match = the_copy(master, copy(3, start=1.12))
    assert ends(match) == approx([1.12, 4.12, 0, 3], abs=0.041)
    assert match.changes == {Change.TRIMMED, Change.RE_ENCODED}
    assert Change.TRIMMED in match.b.edits
    assert not match.a.edits


@pytest.mark.parametrize("speed", [0.5, 1.25, 2])
def test_a_retimed_copy_has_its_speed(master, copy, speed):
    match = the_copy(master, copy(SECONDS / speed, speed=speed))
    assert match.speed == approx(speed, rel=0.02)
    assert match.changes == {Change.SPEED, Change.RE_ENCODED}
    assert not match.a.edits


def test_the_framing_undoes_a_turn_and_a_crop(master, copy):
    framing = the_copy(master, copy(edit=several(cropped(0.88, 0.88), lambda pixels, time: np.rot90(pixels)))).framing
    assert framing.turn == Turn.TRANSPOSE | Turn.MIRROR
    assert [*framing.a, *framing.b] == approx([0.06, 0.06, 0.94, 0.94, 0, 0, 1, 1], abs=0.01)


def test_a_remux_has_no_changes(master, master_file):
    match = the_copy(master, subject(remuxed(master_file, master_file.with_suffix(".mkv"))))
    assert (match.rule, match.changes, match.shift, match.detail) == (Rule.SAME_PICTURES, set(), 0, 1)


def test_still_footage_is_a_copy_only_when_its_pictures_are_the_same(tmp_path, clip):
    path = make_clip(tmp_path / "still.mp4", still(3), 4)
    assert the_copy(subject(path), subject(remuxed(path, tmp_path / "still.mkv"))).rule is Rule.SAME_PICTURES
    (match,) = matches(subject(path), clip(still(3), 3, crf=30))
    assert (match.kind, match.rule, match.motion) == (Kind.SIMILAR, Rule.NOTHING_MOVES, None)


def test_a_passing_title_is_not_a_plain_change(clip):
    scene = footage(2, fixed_camera=True)
    titled = clip(scene, edit=title("DAY 1", start=2, end=3.5, size=0.1))
    assert the_copy(clip(scene), titled).changes - PLAIN_CHANGES == {Change.OVERLAY}


@pytest.mark.parametrize(
    "how",
    [
        {"size": (640, 360), "crf": 18},
        {"size": (480, 270), "crf": 33},
        {"edit": barred(640, 480), "crf": 18},
        {"edit": title("BREAKING NEWS", size=0.1, band=False), "crf": 14},
        {"crf": 4},
    ],
    ids=["upscale", "blocky upscale", "barred upscale", "title", "bloated"],
)
def test_more_pixels_or_bits_do_not_beat_the_source(master, copy, how):
    match = the_copy(master, copy(**how))
    assert match.detail < 1.15
    assert not match.a.edits


def test_a_hasty_encoders_blocks_are_not_detail(clip):
    def soft(pixels, time):
        return resized(resized(pixels, 200, 112), 320, 180)

    hasty = clip(1, 4, edit=soft, crf=31, options={"x264-params": "no-deblock=1", "bf": "0"})
    match = the_copy(clip(1, 4, edit=soft, crf=20, options={"preset": "medium"}), hasty)
    assert match.detail < 1.15
    assert (match.a.edits, match.b.edits) == (set(), {Change.RE_ENCODED})


def test_ten_bits_are_not_dropped_for_eight_unasked(clip):
    deep, shallow = clip(1, 4, pixel_format="yuv420p10le", crf=16), clip(1, 4, crf=16)
    assert COLOUR.is_lost(Sides(the_copy(deep, shallow), deep.facts, shallow.facts, Later.NEITHER))


def test_added_grain_is_not_detail(master, copy):
    assert the_copy(master, copy(edit=noisy, crf=18)).detail < 1.15


def test_detail_is_compared_on_the_same_frame_of_a_short_clip(clip):
    def going_soft(pixels, time):
        return pixels if time < 0.5 else resized(resized(pixels, 80, 44), 320, 180)

    assert the_copy(clip(1, 1.08, edit=going_soft), clip(1, 1.08, edit=going_soft, crf=25)).detail == 1


@pytest.mark.parametrize(
    "how",
    [{"size": (160, 90)}, {"edit": lambda pixels, time: resized(resized(pixels, 128, 72), 320, 180)}],
    ids=["smaller", "smaller and enlarged again"],
)
def test_lost_resolution_is_measured(master, copy, how):
    assert 0.25 < the_copy(master, copy(crf=18, **how)).detail < 0.7


@pytest.mark.parametrize("how", [{"edit": mirrored}, {"seconds": 3, "start": 1.1, "edit": cropped(0.9, 0.9)}])
def test_neither_order_nor_ids_change_the_result(master, copy, how):
    other = copy(**how)
    assert the_copy(master, other) == the_copy(other, master).swapped


def test_a_rotation_tag_and_a_baked_turn_show_the_same_picture(clip):
    tagged = clip(1, 4, rotation=90)
    match = the_copy(tagged, clip(1, 4, edit=lambda pixels, time: np.rot90(pixels)))
    assert match.changes == {Change.RE_ENCODED}


def test_hdr_and_its_tone_mapped_export(clip):
    hlg = {"x264-params": "transfer=arib-std-b67:colorprim=bt2020:colormatrix=bt2020nc"}
    hdr = clip(1, 4, edit=toned(lambda level: 0.8 * level**0.7), pixel_format="yuv420p10le", options=hlg)
    match = the_copy(hdr, clip(1, 4))
    assert hdr.facts.hdr
    assert Change.RECOLOURED in match.b.edits
    assert not match.a.edits


def test_interlaced_footage_and_its_deinterlaced_export(clip):
    def interlaced(time, width, height):
        pixels = footage(1)(time, width, height)
        pixels[1::2] = footage(1)(time + 0.02, width, height)[1::2]
        return pixels

    source = clip(interlaced, 4, options={"flags": "+ildct+ilme"})
    export = clip(1, 4, rate=50, edit=lambda pixels, time: resized(pixels[::2], 320, 180))
    assert ends(the_copy(source, export)) == approx([0, 4, 0, 4], abs=0.05)


def test_far_more_bits_count_against_a_side_only_if_it_is_faithful():
    assert _later(np.array([-0.05, -0.02, -0.06, -0.03]), 4.0, is_same_frames=True) == 1
    assert _later(np.array([-0.3, 0.4, -0.5, 0.3, 0.0, -0.2]), 4.0, is_same_frames=True) is None
