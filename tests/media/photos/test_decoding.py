import io
import struct

import imagecodecs
import numpy as np
import pytest
from photo_formats import (
    HEIGHT,
    VIDEO,
    WIDTH,
    box,
    clear,
    deep,
    dng,
    every_format,
    exif,
    heic,
    jxl,
    light,
    psd,
    resource,
    saved,
    scene,
    stored_for,
    with_chunk,
    with_segment,
    xmp,
)
from PIL import Image

from provena_desktop.media.photos.decoding import decode_photo
from provena_desktop.media.photos.photo import Capture
from provena_desktop.media.photos.profiles import coded_profile, converted
from provena_desktop.model.errors import Unreadable

pytestmark = pytest.mark.filterwarnings("error", "default::DeprecationWarning")
P3 = coded_profile(12, 13)
ALPHA = b"urn:mpeg:hevc:2015:auxid:1"


def decoded(data, least_pixels=None):
    return decode_photo(io.BytesIO(data), least_pixels)


def error(photo, expected=None):
    """The mean difference in levels."""
    expected = (expected or scene()).convert("RGB").resize(photo.pixels.shape[1::-1], Image.Resampling.BOX)
    return np.abs(converted(photo.pixels, photo.profile).astype(int) - np.asarray(expected)).mean()


def test_every_format_gives_its_picture_and_says_how_it_was_coded():
    lossless = {"plain.png", "deep.png", "lossless.webp", "deep.jxl", "pages.tif", "deep.tif", "runs.psd", "plain.bmp"}
    depths = {"deep.png": 16, "deep.jxl": 16, "deep.tif": 16, "sensor.dng": 16, "deep.heic": 10}
    for name, data in every_format().items():
        photo, small = decoded(data), decoded(data, 700)
        assert photo.pixels.shape == (HEIGHT, WIDTH, 3) and photo.pixels.flags.c_contiguous, name
        assert 700 <= small.pixels[..., 0].size < 3000 and small[1:] == photo[1:], name
        assert max(error(photo), error(small)) < (15 if photo.is_raw else 5), name
        assert (photo.is_lossless, photo.depth) == (name in lossless, depths.get(name, 8)), name
        assert not photo.is_lossless or error(photo) == 0, name
        assert (photo.is_raw, photo.damaged, photo.hdr) == (name == "sensor.dng", False, False), name
        assert bool(photo.steps) == (name in ("baseline.jpg", "progressive.jpg", "motion.jpg")), name
        if name.endswith(("jpg", "png", "webp", "avif", "heic", "jxl", "psd")):
            assert photo.capture == Capture("2021-06-05T14:03:02", "25", "Model 1", 0.01, 2.5, 200), name


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_picture_is_set_upright(orientation):
    image, tags = stored_for(orientation), exif({274: orientation})
    files = [saved(form, image, exif=tags) for form in ("JPEG", "PNG", "WEBP", "AVIF")]
    files += [saved("TIFF", image.convert(mode), tiffinfo={274: orientation}) for mode in ("RGB", "CMYK", "YCbCr")]
    files += [saved("JPEG", image, xmp=xmp(f'tiff:Orientation="{orientation}"')), dng(image, orientation)]
    photos = list(map(decoded, files))
    assert [(photo.width, photo.height) for photo in photos] == [(WIDTH, HEIGHT)] * len(files)
    assert max(map(error, photos)) < 15
    assert len({photo.turn for photo in photos}) == 1


def test_a_heic_is_cropped_and_turned_by_its_boxes_and_by_exif_only_if_it_has_none():
    crop = box(b"clap", struct.pack(">4IiIiI", 64, 1, 48, 1, -32, 1, 24, 1))
    photo = decoded(heic(properties=[crop, box(b"irot", b"\1"), box(b"imir", b"\1")], tags=exif({274: 3})))
    expected = scene().crop((0, 48, 64, 96)).transpose(Image.Transpose.TRANSVERSE)
    assert (photo.width, photo.height) == (48, 64) and error(photo, expected) < 3
    noted = exif({274: 6}, {40962: HEIGHT, 40963: WIDTH})
    assert error(decoded(heic(stored_for(6), tags=noted))) < 3
    assert error(decoded(heic(tags=noted))) < 3  # a converter turned it, and left the tag


def test_a_thumbnail_never_stands_for_a_heic():
    assert error(decoded(heic(thumbnail=scene(64, 48).rotate(180)), 700)) < 3


def test_colours_are_those_of_the_profile():
    wide = Image.fromarray(converted(np.asarray(scene()), b"", P3))
    files = [saved(form, wide, icc_profile=P3, quality=95) for form in ("JPEG", "PNG", "WEBP", "AVIF")]
    files += [saved("TIFF", wide, icc_profile=P3), psd(np.asarray(wide), resources=resource(1039, P3))]
    files += [heic(wide, primaries=12), with_chunk(saved("PNG", wide), b"cICP", bytes([12, 13, 0, 1]))]
    assert max(error(decoded(data)) for data in files) < 2.5 < error(decoded(saved("PNG", wide)))
    assert decoded(with_chunk(saved("PNG"), b"cICP", bytes([9, 16, 0, 1]))).hdr


def test_other_kinds_of_samples():
    grey, inks, dots = scene().convert("L"), np.asarray(scene().convert("CMYK")), scene().convert("1")
    lab = np.asarray(scene().convert("LAB")) ^ np.array([0, 128, 128], np.uint8)
    cases = [
        (psd(~inks, mode=4), scene()),
        (psd(lab, mode=9), scene()),
        (psd(deep()), scene()),
        (psd(light().astype(np.float32)), scene()),
        (psd(np.asarray(grey)[..., None], mode=1, in_runs=True), grey),
        (
            imagecodecs.tiff_encode(np.moveaxis(deep(), 2, 0).copy(), photometric="rgb", planarconfig="separate"),
            scene(),
        ),
        (imagecodecs.tiff_encode(~np.asarray(grey), photometric="miniswhite"), grey),
        (imagecodecs.avif_encode(deep() >> 6, 95, speed=10, bitspersample=10), scene()),
        (jxl((light() * 4095).astype(np.uint16), bitspersample=12, lossless=True), scene()),
        (jxl(np.asarray(grey), lossless=True), grey),
        (saved("TIFF", scene().convert("LAB")), scene()),
        (saved("TIFF", scene().quantize()), scene().quantize()),
        (saved("TIFF", dots, compression="group4"), dots),
        (saved("TIFF", scene().convert("YCbCr"), compression="jpeg", quality=95), scene()),
    ]
    assert [place for place, (data, image) in enumerate(cases) if error(decoded(bytes(data)), image) > 2] == []


def test_what_is_transparent_lies_on_white():
    files = [saved(form, clear(), lossless=True) for form in ("PNG", "TIFF", "WEBP", "AVIF")]
    files += [jxl(np.asarray(clear())), heic(clear().convert("RGB"), auxiliary=(ALPHA, clear().getchannel("A")))]
    for data in files:
        assert decoded(data).pixels[6, 6] == pytest.approx(np.array([227, 127, 127]), abs=5)


def test_a_jpeg_in_jpeg_xl_has_its_pixels_and_steps():
    data = saved("JPEG", exif=exif())
    before, after = decoded(data), decoded(bytes(imagecodecs.jpegxl_encode_jpeg(data)))
    assert (after.pixels == before.pixels).all() and after[1:] == before._replace(codec="jxl")[1:]


def test_an_eighth_of_a_progressive_jpeg_is_that_of_a_baseline_one():
    one, other = (decoded(saved("JPEG", scene(512, 384), progressive=each), 64 * 48) for each in (False, True))
    assert one.pixels.shape == (48, 64, 3) and np.abs(one.pixels.astype(int) - other.pixels).mean() < 1.5


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"restart_marker_rows": 1}])
@pytest.mark.parametrize("least_pixels", [None, 100])
def test_a_jpeg_that_lost_its_end_is_damaged(options, least_pixels):
    data = saved("JPEG", quality=95, **options)
    half = data[: len(data) * 2 // 3]
    ends = [b"", bytes(len(data)), *([] if "progressive" in options else [b"\xff\xd9", VIDEO])]
    assert [decoded(half + end, least_pixels).damaged for end in ends] == [True] * len(ends)
    assert not decoded(data + VIDEO, least_pixels).damaged
    assert not decoded(saved("JPEG", Image.new("RGB", (64, 64), (128, 128, 128))), least_pixels).damaged


def test_a_png_whose_picture_fails_its_checksum_is_damaged():
    data = saved("PNG")
    assert decoded(data[:-16] + bytes(4) + data[-12:]).damaged


def test_damaged_metadata_does_not_fail_a_picture():
    jpeg = with_segment(saved("JPEG"), 0xE1, b"Exif\0\0MM\0*\0\0\0\x08\xff")
    jpeg = with_segment(with_segment(jpeg, 0xE2, b"ICC_PROFILE\0"), 0xED, b"Photoshop 3.0\08BIM\3\xed")
    png = saved("PNG")[:33] + b"\0\0\0\3tEXta\0b1234" + saved("PNG")[33:]
    assert max(error(decoded(jpeg)), error(decoded(png))) < 3


def test_a_document_with_no_merged_picture_is_shown_by_its_thumbnail():
    blank, flag = np.zeros((HEIGHT, WIDTH, 3), np.uint8), resource(1057, b"\0\0\0\1\0")
    photo = decoded(psd(blank, resources=flag + resource(1036, bytes(28) + saved("JPEG", scene(64, 48)))))
    assert photo.damaged and photo.pixels.shape == blank.shape and error(photo) < 5
    with pytest.raises(Unreadable, match="no merged picture"):
        decoded(psd(blank, resources=flag))


def test_a_file_that_cannot_be_read_fails_quietly_with_the_cause(tmp_path, capfd):
    for name, data in every_format().items():
        with pytest.raises(Unreadable, match=r"cut short|damaged|missing"):
            decoded(data[: 100 if name.endswith("jpg") else len(data) // 3])
    for data, cause in (b"", "empty"), (b"words", "known format"):
        with pytest.raises(Unreadable, match=cause):
            decoded(data)
    with pytest.raises(Unreadable, match="No such file"):
        decode_photo(tmp_path / "gone.jpg")
    assert capfd.readouterr().err == ""


def test_a_picture_past_the_limits_is_refused_from_its_header():
    def with_size(data, old, layout, side):
        return data.replace(struct.pack(layout, *old), struct.pack(layout, side, side))

    size, files = (WIDTH, HEIGHT), every_format()
    layouts = {"plain.png": ">II", "grid.heic": ">II", "plain.avif": ">II", "still.gif": "<HH", "plain.bmp": "<II"}
    cases = [(files[name], size, layout) for name, layout in layouts.items()]
    cases += [(files["baseline.jpg"], size[::-1], ">HH"), (files["runs.psd"], size[::-1], ">II")]
    for case in cases:
        with pytest.raises(Unreadable, match="past the limit of 1000 megapixels"):
            decoded(with_size(*case, 60_000), 1000)
        with pytest.raises(Unreadable, match="more than 3 GiB"):
            decoded(with_size(*case, 30_000))
