"""What any format may embed: text, XMP, a colour profile, and bytes that nothing points to."""

import hashlib
import re
from collections.abc import Collection, Iterable, Iterator

from provena_desktop.media.parts.picture import COLOUR_PROFILE
from provena_desktop.media.parts.raw import Range, RawFile
from provena_desktop.media.photos.parts.names import UNUSED
from provena_desktop.media.photos.profiles import is_srgb
from provena_desktop.model.messages import Message
from provena_desktop.model.parts import Form, Part, PartKind, piece
from provena_desktop.model.rules.tag_parts import DESCRIPTION, bytes_part, named_parts
from provena_desktop.model.xmp import read_xmp

# Properties that repeat what the picture shows, or tell only how the file was written.
_EMPTY_XMP = re.compile(
    r"tiff:(Orientation|Image(Width|Length)|[XY]Resolution|ResolutionUnit|BitsPerSample|Compression|Software|YCbCr\w+"
    r"|PhotometricInterpretation|SamplesPerPixel|PlanarConfiguration|NativeDigest)|xmp:Thumbnails"
    r"|exif:(Pixel[XY]Dimension|ColorSpace|\w+Version|ComponentsConfiguration|NativeDigest)"
    r"|photoshop:(ColorMode|ICCProfile|LegacyIPTCDigest)|xmpNote:HasExtendedXMP|xmpMM:DerivedFrom"
)
_ENCODERS = re.compile(
    r"CREATOR: gd-jpeg v[\d.]+ \(using IJG JPEG v\d+\), (quality = \d+|default quality)|Lavc[\d.]+|AppleMark"
    r"|Created with (The )?GIMP( on a Mac)?|File written by Adobe Photoshop. [\d.]+|LEAD Technologies Inc\. V[\d.]+"
    r"|Intel\(R\) (IPP )?JPEG (Library|encoder)[\w ,.\[\]()-]{0,50}|Optimized by JPEGmini [\d.]+\w* 0x\w+"
)
_CONTROLS = re.compile("[\0-\x08\x0e-\x1f]")
# The longest gap that is taken for alignment. Higher values overlook a short note.
_ALIGNMENT = 4
_SRGB_PRIMARIES, _SRGB_TRANSFERS = (0, 1, 2), (0, 1, 2, 6, 13)


def text_parts(name: str, text: bytes | str) -> list[Part]:
    """Text that is not UTF-8 is read as Latin-1, which keeps every byte. What is not text counts by its bytes."""
    if isinstance(text, bytes):
        try:
            text = text.decode()
        except UnicodeDecodeError as error:
            text = error.object.decode("latin-1")
    text = text.strip("\0 \t\r\n")
    if _CONTROLS.search(text):
        return [bytes_part(f"{name} (binary)", text.encode(), PartKind.TAG)]
    return [] if name == DESCRIPTION and _ENCODERS.fullmatch(text) else named_parts(name, text)


def xmp_parts(data: bytes) -> list[Part]:
    return [part for part in read_xmp(data) if not _EMPTY_XMP.fullmatch(part.name)] if data.strip(b"\0 \n") else []


def profile_parts(profile: bytes) -> list[Part]:
    return [bytes_part(COLOUR_PROFILE, profile, PartKind.TAG)] if profile and not is_srgb(profile) else []


def coded_colour_parts(primaries: int, transfer: int) -> list[Part]:
    """For colours that are given by their numbers in ITU-T H.273."""
    if primaries in _SRGB_PRIMARIES and transfer in _SRGB_TRANSFERS:
        return []
    numbers = f"CICP {primaries}/{transfer}"
    return [Part(PartKind.TAG, COLOUR_PROFILE, numbers, Form.SETTING, numbers)]


def tag_set(name: str, tags: Collection[bytes], in_full: bool) -> list[Part]:
    """Many small tags as one part, which a keeper holds if it has each of them."""
    pieces = "".join(sorted(set(map(piece, tags)))) if in_full else ""
    content = hashlib.sha256(pieces.encode()).hexdigest() if in_full else ""
    return [Part(PartKind.TAG, name, Message("{0} tags", len(tags)), content=content, pieces=pieces)] if tags else []


def unused_parts(raw: RawFile, used: Iterable[Range], start: int, end: int, name: str = UNUSED) -> list[Part]:
    """The bytes of a range that are neither used nor blank."""
    gaps = [gap for gap in _gaps(used, start, end) if gap[1] - gap[0] > _ALIGNMENT and not raw.is_blank(*gap)]
    return [raw.joined(name, gaps)] if gaps else []


def _gaps(used: Iterable[Range], at: int, end: int) -> Iterator[Range]:
    for start, stop in sorted(used):
        yield at, min(start, end)
        at = max(at, stop)
    yield at, end
