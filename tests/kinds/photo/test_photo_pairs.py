"""Pairs of photos, from their fingerprints to the proof."""

import io
from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter, ImageFont, ImageOps

from provena_desktop.demo.photos import camera_tags, take_photo
from provena_desktop.index import segments
from provena_desktop.kinds import steps
from provena_desktop.kinds.photo.medium import PhotoMedium
from provena_desktop.model.content import Fingerprinted
from provena_desktop.model.errors import DamagedFingerprint
from provena_desktop.model.evidence import Stage
from provena_desktop.model.framing import Rect, Turn
from provena_desktop.model.match import PLAIN_CHANGES, Change, Kind, Rule
from provena_desktop.model.proof import Later
from provena_desktop.model.rules.dossier import Pair
from provena_desktop.model.settings import Settings
from provena_desktop.model.thresholds import Thresholds

MEDIUM = PhotoMedium()
SIZE = 400, 304
PATCH = 250, 100, 280, 130


def coded(picture, form="JPEG", quality=80, **how):
    picture.save(data := io.BytesIO(), form, quality=quality, **how)
    return data.getvalue()


@cache
def source(seed=3, time=0.0):
    return coded(take_photo(seed, time, SIZE), quality=90)


def picture(data=None):
    return Image.open(io.BytesIO(data or source())).convert("RGB")


@cache
def known(data):
    reading = MEDIUM.fingerprint(io.BytesIO(data), Settings(), 1, print)
    return Fingerprinted(hash(data), reading.facts, reading.fingerprint)


def match_of(a, b):
    return next(iter(steps.compare(known(a), known(b), Thresholds())), None)


@pytest.fixture
def prove(tmp_path):
    def run(dropped, kept):
        files = []
        for name, data in ("dropped", dropped), ("kept", kept):
            (tmp_path / name).write_bytes(data)
            files.append(SimpleNamespace(path=tmp_path / name))
        facts = known(dropped).facts, known(kept).facts
        return MEDIUM.prove(Pair(*files, [match_of(dropped, kept)]), facts, lambda: None)

    return run


def scaled(photo, factor):
    return photo.resize([round(side * factor) for side in photo.size], Image.Resampling.LANCZOS)


def lettered(photo):
    ImageDraw.Draw(photo).text(
        (90, 230), "Best day ever", "white", ImageFont.load_default(26), stroke_width=1, stroke_fill="black"
    )
    return photo


def on_a_page(photo):
    page = Image.new("RGB", (400, 800), "white")
    page.paste(photo, (0, 200))
    ImageDraw.Draw(page).text((20, 700), "Sent on Monday", "grey", ImageFont.load_default(20))
    return page


def redacted(photo):
    for left, right in (40, 90), (100, 130), (145, 220), (235, 270):
        ImageDraw.Draw(photo).rectangle((left, 150, right, 153), "black")
    return photo


def cloned(photo, box=PATCH):
    photo.paste(ImageOps.invert(photo.crop(box)), box)
    return photo


EDITS = {
    "small": (lambda p: scaled(p, 0.5), set(), set()),
    "bars": (lambda p: ImageOps.expand(p, (0, 61), "black"), {Change.BARS}, set()),
    "crop": (lambda p: p.crop((90, 20, 390, 240)), {Change.CROPPED}, set()),
    "tilt": (
        lambda p: p.rotate(3, Image.Resampling.BICUBIC).crop((30, 24, 370, 280)),
        {Change.CROPPED, Change.STRAIGHTENED},
        set(),
    ),
    "grey": (lambda p: p.convert("L"), {Change.RECOLOURED}, set()),
    "grade": (lambda p: ImageEnhance.Contrast(p).enhance(0.8), set(), {Change.RECOLOURED}),
    "caption": (lettered, {Change.OVERLAY}, set()),
    "screenshot": (on_a_page, {Change.BARS, Change.OVERLAY}, set()),
    "redaction": (redacted, set(), {Change.RETOUCHED}),
    "retouch": (cloned, set(), {Change.RETOUCHED}),
}


@pytest.mark.parametrize("name", EDITS)
def test_an_edit_is_proposed_matched_and_named(name):
    edit, own, either = EDITS[name]
    copy = coded(edit(picture()))
    rows = [
        MEDIUM.index_rows([(serial, known(data).packed)]) for serial, data in enumerate([source(), source(4), copy], 1)
    ]
    assert set(segments.search(rows[2], [segments.sorted_segment(segments.concatenated(rows[:2]), 1)], True, 1)) >= {1}
    match = match_of(copy, source())
    assert (match.kind, match.a.edits, match.b.edits) == (Kind.COPY, own, set())
    assert match.changes - PLAIN_CHANGES == own | either
    assert match_of(source(), copy).swapped.changes == match.changes
    assert match_of(copy, source(4)) is None


@settings(max_examples=10)
@given(st.sampled_from([None, *Image.Transpose]), st.integers(0, 60), st.integers(0, 40))
def test_a_warp_leads_to_the_same_point_under_any_turn_and_crop(turn, left, top):
    places = Image.merge("RGB", [Image.linear_gradient("L").rotate(angle).resize(SIZE) for angle in (90, 0, 0)])
    copy, places = (each.crop((left, top, left + 330, top + 260)) for each in (picture(), places))
    copy, places = (each if turn is None else each.transpose(turn) for each in (copy, places))
    framing = match_of(coded(copy), source()).framing
    told = np.array(places.getpixel((copy.width // 4, copy.height // 5))[:2]) / 255
    assert framing.warp.at(1 / 4, 1 / 5) == pytest.approx(told, abs=0.01)
    assert framing.b == pytest.approx(Rect(left / 400, top / 304, (left + 330) / 400, (top + 260) / 304), abs=0.005)
    in_b = Rect(*framing.warp.bounds(Rect(0, 0, 0.5, 0.25))).within(framing.b).turned(Turn(framing.turn))
    assert in_b == pytest.approx(Rect(0, 0, 0.5, 0.25), abs=0.01)


def relit(photo):
    """As a camera that evens out the light does, in a way that no single curve can."""
    pixels, around = (np.asarray(each, float) for each in (photo, photo.filter(ImageFilter.GaussianBlur(12))))
    return Image.fromarray((pixels * 1.3 - (around - 100) * 0.45).clip(0, 255).astype(np.uint8))


def test_another_shot_is_only_similar():
    first, second = (coded(picture(), quality=90 + time, exif=camera_tags(time)) for time in (1, 2))
    assert match_of(first, second).rule is Rule.CAPTURE_DIFFERS
    assert match_of(source(), source(time=0.15)).rule is Rule.DETAIL_DIFFERS
    assert match_of(source(), coded(relit(picture()))).rule is Rule.LIGHT_DIFFERS


def test_a_corrected_date_makes_no_other_shot():
    assert match_of(*(coded(picture(), exif=camera_tags(time)) for time in (1, 2))).kind is Kind.COPY


def test_a_blank_picture_matches_only_its_own_colour_and_shape():
    def blank(colour, size):
        return coded(Image.new("RGB", size, colour), "PNG")

    assert match_of(blank("white", (40, 30)), blank("white", (20, 15))).kind is Kind.COPY
    assert match_of(blank("white", (40, 30)), blank("white", (30, 40))) is None
    assert match_of(blank("white", (40, 30)), blank("ivory", (40, 30))) is None


@pytest.mark.parametrize("size", [(1, 1), (2, 300), (9, 7), (700, 3), (20, 20)])
def test_a_picture_of_any_shape_is_proved_or_left(prove, size):
    first, second = (coded(picture().resize(size), "PNG", compress_level=level) for level in (0, 9))
    if match_of(first, second):
        assert prove(first, second).later is Later.NEITHER
    if match_of(lossy := coded(picture(first)), first):
        assert prove(first, lossy).later is not Later.DROPPED


LATER = {
    "small": lambda p: coded(scaled(p, 0.6)),
    "crushed": lambda p: coded(p, quality=40),
    "bloated": lambda p: coded(p, quality=99),
    "webp": lambda p: coded(p, "WEBP", 50),
    "png": lambda p: coded(p, "PNG"),
    "enlarged": lambda p: coded(scaled(p, 1.5), quality=92),
    "enlarged png": lambda p: coded(scaled(p, 2), "PNG"),
    "turned": lambda p: coded(p.rotate(90, expand=True), quality=70),
    "caption": lambda p: coded(lettered(p), quality=70),
}


@pytest.mark.parametrize("name", LATER)
def test_a_copy_is_shown_to_be_the_later(prove, name):
    copy = LATER[name](picture())
    proof = prove(copy, source())
    assert (proof.later, proof.differences, proof.has_same_streams) == (Later.DROPPED, (), False)
    assert prove(source(), copy).later is Later.KEPT


def test_the_lattice_is_read_as_the_file_stores_it(prove):
    tags = Image.Exif()
    tags[274] = 6
    sideways = coded(picture().crop((0, 0, 395, 301)), quality=70, exif=tags)
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(sideways)))
    assert prove(coded(upright, quality=98), sideways).later is Later.DROPPED


def grainy(photo):
    gains = np.random.default_rng(0).normal(1, 0.04, (photo.height, photo.width, 1))
    return Image.fromarray((np.asarray(photo) * gains).round().clip(0, 255).astype(np.uint8))


MADE_UP = {
    "grain": lambda p: coded(grainy(p), "PNG"),
    "sharpened": lambda p: coded(p.filter(ImageFilter.UnsharpMask(1.5, 100, 0)), quality=95),
    "enlarged with grain": lambda p: coded(grainy(scaled(p, 1.5)), quality=92),
    "enlarged as webp": lambda p: coded(scaled(p, 1.5), "WEBP", 60),
}


@pytest.mark.parametrize("name", MADE_UP)
def test_detail_that_was_made_up_does_not_beat_the_source(prove, name):
    first = coded(picture(), "WEBP")
    assert prove(first, MADE_UP[name](picture(first))).later is not Later.DROPPED


def test_only_the_same_coding_counts_as_the_same_stream(prove):
    png = coded(picture(), "PNG")
    assert prove(png, coded(picture(), "PNG", exif=camera_tags(1))).has_same_streams
    assert not prove(png, coded(picture(), "PNG", compress_level=1)).has_same_streams
    assert prove(coded(picture()), coded(picture(), exif=camera_tags(1))).has_same_streams


def test_an_edit_too_small_for_the_previews_is_found_at_full_size(prove):
    large = coded(grainy(scaled(picture(), 4)), quality=92)
    work = coded(cloned(picture(large), (800, 608, 804, 612)), quality=85)
    assert Change.RETOUCHED not in match_of(work, large).changes
    [difference] = prove(work, large).differences
    assert difference.area == pytest.approx(Rect(0.5, 0.5, 0.5, 0.5), abs=0.01)


def test_what_lies_around_a_picture_counts_unless_it_is_plain(prove):
    assert prove(coded(ImageOps.expand(picture(), 33, "white")), source()).differences == ()
    [note] = prove(coded(on_a_page(picture())), source()).differences
    assert note.area.top > 0.85


def test_a_grade_too_faint_for_the_previews_is_a_difference(prove):
    brighter = coded(picture().point(lambda level: level + 2), quality=97)
    assert prove(brighter, source()).differences


def test_an_explanation_has_the_match_or_says_where_it_stopped():
    copy = coded(scaled(picture(), 0.5))
    found = MEDIUM.explain(known(copy), known(source()), Thresholds())
    assert (found.stage, found.matches) == (Stage.MATCHED, (match_of(copy, source()),))
    assert MEDIUM.explain(known(copy), known(source(4)), Thresholds()).stage in (Stage.HASHES, Stage.PICTURES)


@settings(max_examples=20)
@given(st.integers(0, 10_000))
def test_a_changed_byte_in_a_fingerprint_is_noticed(place):
    packed = known(source()).packed
    features = bytearray(packed.features)
    features[place % len(features)] ^= 1
    with pytest.raises(DamagedFingerprint):
        MEDIUM.check(packed._replace(features=bytes(features)))
