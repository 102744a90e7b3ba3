import io
import struct
import zlib

import av
import imagecodecs
import numpy as np
import pytest
from benchmarks.corruptions import corrupted
from hypothesis import given, settings
from hypothesis import strategies as st
from photo_formats import (
    VIDEO,
    box,
    clear,
    deep,
    every_format,
    exif,
    heic,
    jxl,
    psd,
    resource,
    samsung_notes,
    saved,
    scene,
    with_chunk,
    with_segment,
    xmp,
)
from PIL import Image, ImageCms

from provena_desktop.media.photos.decoding import decode_photo
from provena_desktop.media.photos.parts import list_photo_parts
from provena_desktop.media.photos.profiles import coded_profile
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.parts import parts_from_json, parts_to_json
from provena_desktop.model.rules.missing_parts import missing_parts

pytestmark = pytest.mark.filterwarnings("error", "default::DeprecationWarning")
P3, SRGB = coded_profile(12, 13), ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
GPS = {1: "S", 2: (33.0, 51.0, 36.0), 3: "W", 4: (70.0, 30.0, 0.0), 5: b"\0", 6: 520.0}
JPEG, PNG = saved("JPEG"), saved("PNG")
OTHER = scene().rotate(180)


@pytest.fixture(scope="module")
def listed(tmp_path_factory):
    path = tmp_path_factory.mktemp("parts") / "photo"

    def parts(data, in_full=True):
        path.write_bytes(data)
        return list_photo_parts(path, in_full, lambda: None)

    return parts


@pytest.fixture(scope="module")
def lost(listed):
    """The names of the parts that would go with the first file, if the others stayed."""
    return lambda dropped, *kept: {part.name for part in missing_parts(listed(dropped), list(map(listed, kept)))}


def iptc(*datasets):
    body = b"".join(struct.pack(">BBBH", 0x1C, 2, number, len(text)) + text for number, text in datasets)
    return with_segment(JPEG, 0xED, b"Photoshop 3.0\0" + resource(1028, body))


def test_a_plain_copy_has_no_parts(listed):
    layout = Image.Exif()
    layout.update({274: 6, 282: 300.0, 305: "An editor"})
    told = {"exif": layout.tobytes(), "icc_profile": SRGB, "dpi": (300, 300), "xmp": xmp('tiff:Orientation="6"')}
    files = [saved(form, **options) for form in ("JPEG", "PNG", "WEBP", "AVIF", "TIFF") for options in ({}, told)]
    files += [saved(form, scene().convert("RGBA")) for form in ("PNG", "TIFF", "BMP")]
    files += [saved("GIF"), saved("JPEG", comment="Lavc61.3.100") + bytes(500), heic(thumbnail=scene(64, 48))]
    files += [jxl(), jxl(lossless=False, distance=1), psd(np.asarray(scene()), in_runs=True)]
    files += [imagecodecs.png_encode(np.asarray(scene()).astype(np.uint16) * 257)]
    assert [listed(data).parts for data in files] == [()] * len(files)


def test_the_same_tags_and_profile_are_the_same_parts_in_every_format(listed):
    def files(order):
        tags = exif({315: "A. Person"}, {36881: "+02:00", 37500: b"private"}, GPS, order)
        told = {"exif": tags, "icc_profile": P3, "xmp": xmp('xmp:Rating="4"')}
        yield from (saved(form, **told) for form in ("JPEG", "WEBP", "AVIF"))
        yield with_chunk(saved("PNG", **told), b"iTXt", b"XML:com.adobe.xmp\0\1\0\0\0" + zlib.compress(told["xmp"]))

    first, *others = (listed(data) for order in "<>" for data in files(order))
    assert [set(each.parts) for each in others] == [set(first.parts)] * len(others)
    assert first.taken == "2021-06-05T14:03:02+02:00"
    values = {part.name: part.value for part in first.parts}
    assert (values["place"], values["camera"], values["rating"]) == ("-33.860000-070.500000+520.000/", "Model 1", "4")
    assert parts_from_json(parts_to_json(first)) == first


def test_camera_settings_are_held_by_a_keeper_that_has_each_of_them(lost):
    few, more, other = (saved("JPEG", exif=exif(details=each)) for each in ({}, {42036: "Lens"}, {34855: 400}))
    assert lost(few, more) == set()
    assert lost(more, few) == lost(other, more) == {"camera settings"}


HOLDERS = {
    "description": lambda text: [
        saved("JPEG", comment=text),
        saved("GIF", comment=text),
        iptc((120, text)),
        with_chunk(PNG, b"zTXt", b"Comment\0\0" + zlib.compress(text)),
        with_segment(JPEG, 0xE1, exif(details={37510: b"UNICODE\0" + text.decode("latin-1").encode("utf-16-le")})),
    ],
    "keywords": lambda text: [iptc((25, b"beach"), (25, text))],
    "maker notes": lambda text: [saved("JPEG", exif=exif(details={37500: text}))],
    "unused data in EXIF": lambda text: [saved("JPEG", exif=exif() + text)],
    "extended XMP": lambda text: [with_segment(JPEG, 0xE1, b"http://ns.adobe.com/xmp/extension/\0" + bytes(40) + text)],
    "drawn path": lambda text: [with_segment(JPEG, 0xED, b"Photoshop 3.0\0" + resource(2000, text))],
    "content credentials": lambda text: [with_segment(JPEG, 0xEB, b"JP" + text), with_chunk(PNG, b"caBX", text)],
    "unknown data (APP5 Own)": lambda text: [with_segment(JPEG, 0xE5, b"Own\0" + text)],
    "unknown data (prVt)": lambda text: [with_chunk(PNG, b"prVt", text), heic() + box(b"prVt", text)],
    "embedded video": lambda text: [
        JPEG + VIDEO + box(b"moov", text),
        JPEG[:-200] + VIDEO + box(b"moov", text),
        JPEG + samsung_notes(MotionPhoto_Data=VIDEO + text),
        heic() + box(b"mpvd", VIDEO, text),
    ],
    "HDR gain map": lambda text: [JPEG + saved("JPEG", OTHER, xmp=b"hdr-gain-map" + text)],
    "layers": lambda text: [psd(np.asarray(scene()), layers=text), saved("TIFF", tiffinfo={37724: text})],
    "unused data": lambda text: [
        heic(spare=text),
        saved("TIFF") + text,
        saved("BMP") + text,
        with_chunk(PNG, b"IDAT", text),
    ],
    "data after the end": lambda text: [
        data + text for data in (JPEG, PNG, saved("WEBP"), saved("AVIF"), saved("GIF"), jxl(), psd(np.asarray(scene())))
    ],
}


@pytest.mark.parametrize("name", HOLDERS)
def test_what_a_file_holds_is_lost_unless_the_keeper_has_the_same(name, lost):
    for data, other in zip(HOLDERS[name](b"in the caf\xe9"), HOLDERS[name](b"in the caf\xe8"), strict=True):
        assert name in lost(data, JPEG)
        assert (lost(data, other), lost(data, data)) == ({name}, set())


def test_further_pictures_count_by_their_bytes(lost):
    def files(other):
        for form in "WEBP", "PNG", "GIF", "AVIF":
            yield "animation frames", saved(form, more=other, speed=10)
        yield "animation frames", jxl(np.stack([scene(), other]))
        yield "further pages", saved("TIFF", more=other)
        yield "another picture", saved("MPO", more=other)
        yield "depth map", heic(auxiliary=(b"urn:mpeg:hevc:2015:auxid:2", other))
        yield "extra channels", psd(np.dstack([scene(), other]))
        crop = box(b"clap", struct.pack(">4IiIiI", 32, 1, 32, 1, 0, 1, 0, 1))
        yield "picture outside its crop", heic(other, [crop])

    for (name, data), (_, other) in zip(files(OTHER), files(OTHER.rotate(5)), strict=True):
        assert (lost(data, other), lost(data, data)) == ({name}, set())


def test_rows_that_a_png_does_not_show_are_a_part(lost):
    assert lost(PNG[:20] + struct.pack(">I", 90) + PNG[24:], PNG) == {"unused data"}
    for is_interlaced in False, True:
        codec = av.CodecContext.create("png", "w")
        codec.width, codec.height, codec.pix_fmt = 37, 3, "rgb24"
        codec.options = {"flags": "+ildct"} if is_interlaced else {}
        data = b"".join(map(bytes, codec.encode(av.VideoFrame.from_image(scene(37, 3))) + codec.encode(None)))
        assert (data[28], lost(data, PNG)) == (is_interlaced, set())


def test_a_motion_photo_holds_the_same_photo_without_its_video(lost, listed):
    still, notes = saved("JPEG", exif=exif()), {"Image_UTC_Data": b"1622894582000"}
    pairs = [(still + b"notes" + VIDEO, still + b"notes")]
    pairs += [(still + samsung_notes(**notes, MotionPhoto_Data=VIDEO), still + samsung_notes(**notes))]
    for moving, plain in pairs:
        assert (lost(moving, plain), lost(plain, moving)) == ({"embedded video"}, set())
        assert len(listed(moving, in_full=False).parts) == len(listed(plain, in_full=False).parts) + 1


def test_what_eight_bits_on_white_do_not_show_counts_by_its_samples(lost):
    assert lost(saved("PNG", clear()), saved("PNG", clear(1))) == {"transparency"}
    assert lost(saved("PNG", clear()), saved("WEBP", clear(), lossless=True)) == set()
    masked, wiped = scene().convert("RGBA"), scene().convert("RGBA")
    wiped.paste((0, 0, 0, 0), (0, 0, 40, 40))
    masked.putalpha(wiped.getchannel("A"))
    assert lost(saved("PNG", masked), saved("PNG", wiped)) == {"picture under the transparent areas"}
    assert lost(saved("PNG", wiped), saved("PNG", masked)) == set()
    assert lost(imagecodecs.png_encode(deep()), imagecodecs.png_encode(deep(1))) == {"levels finer than 8 bits"}
    assert lost(imagecodecs.png_encode(deep()), every_format()["deep.tif"]) == set()
    assert lost(saved("JPEG", scene().convert("CMYK")), JPEG) == {"colour model"}
    assert lost(heic(primaries=12), JPEG) == lost(saved("PNG", icc_profile=P3), JPEG) == {"colour profile"}


def test_a_raw_file_is_held_only_by_the_same_bytes(lost, listed):
    data = every_format()["sensor.dng"]
    assert lost(data, data + b"\0") == {"raw sensor data"}
    assert listed(data, in_full=False).taken == "2021-06-05T14:03:02"


def test_the_headers_show_the_parts_that_a_full_reading_finds(listed):
    for name, data in every_format().items():
        quick, full = ([part.name for part in listed(data, in_full).parts] for in_full in (False, True))
        assert set(quick) == set(full) - {"unused data"} and "data that cannot be listed" not in full, name


@settings(max_examples=150)
@given(st.data())
def test_bytes_that_are_added_to_any_file_keep_it(lost, choices):
    data = every_format()[choices.draw(st.sampled_from(sorted(every_format())))]
    added = b"note" + choices.draw(st.binary(min_size=4, max_size=40))
    assert lost(data + added, data)


def test_a_corrupted_file_is_listed_and_is_decoded_or_refused_quietly(listed, capfd, caplog):
    files, refused = list(every_format().values()), 0
    for seed in range(400):
        data = bytes(corrupted(files[seed % len(files)], seed))
        listed(data, in_full=seed % 3 > 0)
        try:
            photo = decode_photo(io.BytesIO(data), 700)
            assert photo.pixels.shape[2] == 3 and photo.pixels.dtype == np.uint8
        except Unreadable:
            refused += 1
    assert 50 < refused < 350
    assert (capfd.readouterr().err, caplog.text) == ("", "")
