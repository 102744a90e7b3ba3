"""Small photos in every format, some of them put together by hand."""

import io
import struct
import zlib
from fractions import Fraction
from functools import cache

import av
import imagecodecs
import numpy as np
from PIL import Image, ImageOps

WIDTH, HEIGHT = 128, 96
VIDEO = b"\0\0\0\x10ftypisom\0\0\0\0" + b"\0\0\0\x20mdat" + b"moving \xff\xd9 pictures, 1, 2"


def scene(width=WIDTH, height=HEIGHT):
    """Smooth colours, which differ under every turn and mirror."""
    corners = np.random.default_rng(5).integers(20, 236, (3, 4, 3), np.uint8)
    return Image.fromarray(corners).resize((width, height), Image.Resampling.BICUBIC)


def stored_for(orientation):
    """The picture that this EXIF orientation turns into `scene`."""
    image = scene()
    image.getexif()[274] = {6: 8, 8: 6}.get(orientation, orientation)
    return Image.fromarray(np.asarray(ImageOps.exif_transpose(image)))


def saved(form, image=None, more=None, **options):
    """`more` is a further frame or page."""
    options |= {"save_all": True, "append_images": [more.copy()]} if more else {}
    (image or scene()).save(data := io.BytesIO(), form, **options)
    return data.getvalue()


def exif(first=(), details=(), gps=(), order=">"):
    tags = Image.Exif()
    tags.endian = order
    tags.update({271: "Maker", 272: "Model 1"} | dict(first))
    tags[34665] = {36867: "2021:06:05 14:03:02", 37521: "25", 33434: 0.01, 33437: 2.5, 34855: 200} | dict(details)
    if gps:
        tags[34853] = dict(gps)
    return tags.tobytes()


def xmp(attributes):
    spaces = 'xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:xmp="http://ns.adobe.com/xap/1.0/"'
    spaces += ' xmlns:tiff="http://ns.adobe.com/tiff/1.0/"'
    return f"<rdf:RDF {spaces}><rdf:Description {attributes}/></rdf:RDF>".encode()


def with_segment(jpeg, marker, body):
    return jpeg[:2] + struct.pack(">BBH", 0xFF, marker, len(body) + 2) + body + jpeg[2:]


def with_chunk(png, code, body):
    return png[:-12] + struct.pack(">I", len(body)) + code + body + zlib.crc32(code + body).to_bytes(4) + png[-12:]


def resource(number, body):
    return b"8BIM" + struct.pack(">HHI", number, 0, len(body)) + body + bytes(len(body) % 2)


def box(code, *bodies):
    body = b"".join(bodies)
    return struct.pack(">I", len(body) + 8) + code + body


def samsung_notes(**blocks):
    bodies = [struct.pack("<4xI", len(name)) + name.encode() + body for name, body in blocks.items()]
    rows = (struct.pack("<4xII", sum(map(len, bodies[at:])), len(body)) for at, body in enumerate(bodies))
    index = b"SEFH" + struct.pack("<II", 106, len(bodies)) + b"".join(rows)
    return b"".join(bodies) + index + struct.pack("<I", len(index)) + b"SEFT"


def _hevc_item(image, depth=8):
    """The data and properties of one coded picture."""
    with av.open(file := io.BytesIO(), "w", format="mp4") as container:
        options = {"x265-params": "log-level=none:qp=10:pools=none:frame-threads=1:info=0", "preset": "ultrafast"}
        stream = container.add_stream("libx265", Fraction(1), options=options)
        coder = stream.codec_context
        coder.width, coder.height, coder.pix_fmt = *image.size, "yuv420p" if depth == 8 else "yuv420p10le"
        coder.color_range = 2
        frame = av.VideoFrame.from_image(image.convert("RGB")).reformat(format=coder.pix_fmt, dst_color_range=2)
        (packet,) = *stream.encode(frame), *stream.encode(None)
        packet.pts = packet.dts = 0
        container.mux(packet)
    with av.open(io.BytesIO(file.getvalue())) as container:
        setup, data = container.streams[0].codec_context.extradata, bytes(next(container.demux()))
    return b"hvc1", data, [box(b"hvcC", setup), _size(image)]


def _size(image):
    return box(b"ispe", struct.pack(">4xII", *image.size))


def heic(image=None, properties=(), tags=b"", thumbnail=None, auxiliary=None, depth=8, primaries=1, spare=b""):
    """Two tiles side by side. `auxiliary` is the role and picture of a further item."""
    image = image or scene()
    side = image.width // 2 + 8
    colours = box(b"colr", b"nclx", struct.pack(">HHHB", primaries, 13, 6, 0x80))
    padded = Image.fromarray(np.pad(np.asarray(image), ((0, 0), (0, 16), (0, 0)), "edge"))
    items = [(b"grid", struct.pack(">4B2H", 0, 0, 0, 1, *image.size), [_size(image), colours, *properties])]
    items += [_hevc_item(padded.crop((left, 0, left + side, image.height)), depth) for left in (0, side)]
    references = [box(b"dimg", struct.pack(">4H", 1, 2, 2, 3))]

    def attach(reference, code, data, own):
        items.append((code, data, own))
        references.append(box(reference, struct.pack(">3H", len(items), 1, 1)))

    if tags:
        attach(b"cdsc", b"Exif", struct.pack(">I", 6) + tags, [])
    if thumbnail:
        attach(b"thmb", *_hevc_item(thumbnail))
    if auxiliary:
        code, data, own = _hevc_item(auxiliary[1])
        attach(b"auxl", code, data, [*own, box(b"auxC", bytes(4), auxiliary[0], b"\0")])
    head = box(b"ftyp", b"heic\0\0\0\0mif1heic")
    names, places, lists, held, at = [], [], [], [], len(head) + 8
    for number, (code, data, own) in enumerate(items, 1):
        names.append(box(b"infe", struct.pack(">B3xHH", 2, number, 0), code, b"\0"))
        places.append(struct.pack(">3H2I", number, 0, 1, at, len(data)))
        lists.append(struct.pack(">HB", number, len(own)) + bytes(range(len(held) + 1, len(held) + len(own) + 1)))
        held, at = held + own, at + len(data)
    tables = [
        box(b"hdlr", bytes(8), b"pict", bytes(13)),
        box(b"pitm", struct.pack(">4xH", 1)),
        box(b"iinf", struct.pack(">4xH", len(items)), *names),
        box(b"iloc", struct.pack(">4xBBH", 0x44, 0, len(items)), *places),
        box(b"iref", bytes(4), *references),
        box(b"iprp", box(b"ipco", *held), box(b"ipma", struct.pack(">4xI", len(items)), *lists)),
    ]
    return head + box(b"mdat", *(data for _, data, _ in items), spare) + box(b"meta", bytes(4), *tables)


def psd(samples, mode=3, resources=b"", layers=b"", in_runs=False):
    height, width, channels = samples.shape
    planes = np.moveaxis(samples, 2, 0).astype(samples.dtype.newbyteorder(">"))
    rows = [row.tobytes() for plane in planes for row in plane]
    if in_runs:
        rows = [bytes(imagecodecs.packbits_encode(row)) for row in rows]
        rows.insert(0, b"".join(len(row).to_bytes(2) for row in rows))
    head = b"8BPS" + struct.pack(">H6xHIIHH", 1, channels, height, width, 8 * samples.itemsize, mode)
    sections = b"".join(len(each).to_bytes(4) + each for each in (b"", resources, layers))
    return head + sections + in_runs.to_bytes(2) + b"".join(rows)


def dng(image=None, orientation=1):
    """A sensor whose filters are sRGB's primaries, with no preview."""
    counts = (np.asarray(image or scene()) / 255) ** 2.2 * 4095
    rows, columns = np.indices(counts.shape[:2])
    mosaic = counts[rows, columns, rows % 2 + columns % 2].astype("<u2")
    matrix = (32406, -15372, -4986, -9689, 18758, 415, 557, -2040, 10570)
    shorts = {
        256: mosaic.shape[1],
        257: len(mosaic),
        258: 16,
        259: 1,
        262: 32803,
        274: orientation,
        277: 1,
        50717: 4095,
    }
    tags = {tag: (3, 1, struct.pack("<H", number)) for tag, number in shorts.items()}
    tags |= {273: (4, 1, struct.pack("<I", 8)), 279: (4, 1, struct.pack("<I", mosaic.nbytes))}
    tags |= {271: (2, 6, b"Maker\0"), 272: (2, 8, b"Model 1\0"), 36867: (2, 20, b"2021:06:05 14:03:02\0")}
    tags |= {33421: (3, 2, b"\2\0\2\0"), 33422: (1, 4, b"\0\1\1\2"), 50706: (1, 4, b"\1\4\0\0")}
    tags[50721] = 10, 9, b"".join(struct.pack("<ii", number, 10_000) for number in matrix)
    tags[50728] = 5, 3, struct.pack("<II", 1, 1) * 3
    body, table = mosaic.tobytes(), b""
    for tag, (form, count, value) in sorted(tags.items()):
        table += struct.pack("<HHI4s", tag, form, count, value if len(value) <= 4 else struct.pack("<I", 8 + len(body)))
        body += value if len(value) > 4 else b""
    return b"II*\0" + struct.pack("<I", 8 + len(body)) + body + struct.pack("<H", len(tags)) + table + bytes(4)


def jxl(samples=None, boxes=(), **options):
    codestream = bytes(
        imagecodecs.jpegxl_encode(np.asarray(scene()) if samples is None else samples, effort=2, **options)
    )
    if not boxes:
        return codestream
    return box(b"JXL ", b"\r\n\x87\n") + box(b"ftyp", b"jxl \0\0\0\0jxl ") + b"".join(boxes) + box(b"jxlc", codestream)


def deep(seed=0):
    """`scene` in 16 bits, all of them used."""
    levels = np.asarray(scene()).astype(np.uint16) << 8
    return levels | np.random.default_rng(seed).integers(0, 256, levels.shape, np.uint16)


def light():
    """`scene` in linear light, from 0 to 1. imagecodecs marks JPEG XL of more than 8 bits as that."""
    level = np.asarray(scene()) / 255
    return np.where(level < 0.04045, level / 12.92, ((level + 0.055) / 1.055) ** 2.4)


def clear(seed=0):
    """`scene` with a corner that is half transparent."""
    image = scene().convert("RGBA")
    image.paste((200, 0, 0, 128 + seed), (0, 0, 16, 16))
    return image


@cache
def every_format():
    """A file of each format and main variant, with metadata where it can have some. Each shows `scene`."""
    tags, pixels, other = exif(), np.asarray(scene()), scene().rotate(180)
    return {
        "baseline.jpg": saved("JPEG", exif=tags, xmp=xmp('xmp:Rating="3"'), quality=90),
        "progressive.jpg": saved("JPEG", exif=tags, progressive=True, quality=90),
        "cmyk.jpg": saved("JPEG", scene().convert("CMYK"), exif=tags, quality=90),
        "motion.jpg": saved("MPO", exif=tags, more=other) + samsung_notes(MotionPhoto_Data=VIDEO),
        "plain.png": saved("PNG", exif=tags),
        "deep.png": with_chunk(bytes(imagecodecs.png_encode(deep())), b"eXIf", tags[6:]),
        "lossy.webp": saved("WEBP", exif=tags, quality=90),
        "lossless.webp": saved("WEBP", exif=tags, lossless=True, method=0),
        "moving.webp": saved("WEBP", exif=tags, quality=90, more=other),
        "plain.avif": saved("AVIF", exif=tags, quality=90, speed=10),
        "moving.avif": saved("AVIF", exif=tags, quality=90, speed=10, more=other),
        "grid.heic": heic(tags=tags, thumbnail=scene(64, 48)),
        "deep.heic": heic(tags=tags, depth=10),
        "lossy.jxl": jxl(boxes=[box(b"Exif", bytes(4), tags[6:])], distance=1, lossless=False),
        "deep.jxl": jxl(np.round(light() * 65535).astype(np.uint16), lossless=True, usecontainer=True)
        + box(b"Exif", bytes(4), tags[6:]),
        "moving.jxl": jxl(np.stack([scene(), other]), [box(b"Exif", bytes(4), tags[6:])], distance=1, lossless=False),
        "pages.tif": saved("TIFF", compression="tiff_lzw", more=other),
        "deep.tif": bytes(imagecodecs.tiff_encode(deep(), photometric="rgb", compression="deflate")),
        "runs.psd": psd(pixels, resources=resource(1058, tags[6:]), layers=b"\0\0\0\4some", in_runs=True),
        "still.gif": saved("GIF", comment="a note"),
        "plain.bmp": saved("BMP"),
        "sensor.dng": dng(),
    }
