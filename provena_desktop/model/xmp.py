"""Reading the tags in XMP, and writing tags as an XMP sidecar."""

import json
import re
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, ParseError, fromstring
from xml.sax.saxutils import escape

from provena_desktop.model.messages import Message
from provena_desktop.model.parts import (
    CAMERA,
    CAPTURE_TIME,
    KEYWORDS,
    PLACE,
    PROJECTION,
    RATING,
    TITLE,
    Form,
    Part,
    PartKind,
)
from provena_desktop.model.rules.tag_parts import (
    DESCRIPTION,
    MAKER,
    NAMED_TAGS,
    bytes_part,
    named_parts,
    tag_parts,
    tidied,
)
from provena_desktop.model.rules.tag_values import coordinates, iso_place

MAX_XMP_BYTES = 4 << 20
"""Larger XMP is not parsed, and counts by its bytes. Higher values let one file take more memory."""

_SPACES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "dc": "http://purl.org/dc/elements/1.1/",
    "xmp": "http://ns.adobe.com/xap/1.0/",
    "exif": "http://ns.adobe.com/exif/1.0/",
    "tiff": "http://ns.adobe.com/tiff/1.0/",
    "provena": "urn:provena-desktop:tags:1/",
}
_PREFIXES = {space: prefix for prefix, space in _SPACES.items()} | {
    "http://www.w3.org/XML/1998/namespace": "xml",
    "http://ns.adobe.com/xap/1.0/mm/": "xmpMM",
    "http://ns.adobe.com/xmp/1.0/DynamicMedia/": "xmpDM",
    "http://ns.adobe.com/photoshop/1.0/": "photoshop",
    "http://ns.adobe.com/lightroom/1.0/": "lr",
    "http://ns.google.com/videos/1.0/spherical/": "GSpherical",
    "http://ns.google.com/photos/1.0/panorama/": "GPano",
    "http://ns.google.com/photos/1.0/camera/": "GCamera",
    "http://ns.google.com/photos/1.0/container/": "Container",
    "http://ns.adobe.com/camera-raw-settings/1.0/": "crs",
    "http://ns.adobe.com/exif/1.0/aux/": "aux",
    "http://ns.adobe.com/hdr-gain-map/1.0/": "hdrgm",
    "http://ns.adobe.com/xmp/note/": "xmpNote",
    "http://iptc.org/std/Iptc4xmpCore/1.0/xmlns/": "Iptc4xmpCore",
    "http://www.metadataworkinggroup.com/schemas/regions/": "mwg-rs",
}
_PROPERTIES: dict[str, str] = {CAPTURE_TIME: "exif:DateTimeOriginal", CAMERA: "tiff:Model", MAKER: "tiff:Make"}
_PROPERTIES |= {TITLE: "dc:title", DESCRIPTION: "dc:description", KEYWORDS: "dc:subject", RATING: "xmp:Rating"}
_NAMES = {key: name for name, key in _PROPERTIES.items()}
_NAMES |= {"photoshop:DateCreated": CAPTURE_TIME, "dc:creator": "artist", "dc:rights": "copyright"}
# Properties that tell only which program saved the file and when, or repeat what its streams show.
_EMPTY = re.compile(
    r"xmp:(CreatorTool|ModifyDate|MetadataDate)|xmpMM:(\w*(Instance|Document)ID|History)|dc:format|exif:GPSVersionID"
    r"|xmpDM:(duration|videoFrame\w+|videoFieldOrder|videoPixelAspectRatio|audioSample\w+|audioChannelType"
    r"|startTimeS\w+)|rdf:about|xml:lang"
)
_GPS = ("exif:GPSLatitude", "exif:GPSLongitude", "exif:GPSAltitude", "exif:GPSAltitudeRef")
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffd-\uffff]")


def read_xmp(data: bytes) -> list[Part]:
    """The tags in an XMP packet or sidecar. What cannot be parsed is one unknown part."""
    try:
        # Entities need a document type. With only UTF-8 let through, none can hide in another encoding.
        text = data.rstrip(b"\0").decode("utf-8-sig")
        if len(data) <= MAX_XMP_BYTES and "<!DOCTYPE" not in text and "\0" not in text:
            return tidied(_parts(fromstring(text.strip())))
    except (ParseError, ValueError, RecursionError):
        pass
    return [bytes_part(Message("XMP that cannot be read"), data)]


def _key(tag: str) -> str:
    space, _, name = tag.lstrip("{").rpartition("}")
    return f"{_PREFIXES[space]}:{name}" if space in _PREFIXES else space + name


def _fields(node: Element) -> list[Element]:
    """A node's properties, which XMP may write as attributes or as elements."""
    fields = []
    for tag, text in node.attrib.items():
        if _key(tag) not in ("rdf:parseType", "xml:lang"):
            fields.append(Element(tag))
            fields[-1].text = text
    for child in node:
        fields += _fields(child) if _key(child.tag) == "rdf:Description" else [child]
    return fields


def _canonical(node: Element) -> list[object]:
    fields = sorted(_fields(node), key=lambda field: field.tag)
    return [node.tag, (node.text or "").strip(), *map(_canonical, fields)]


def _parts(root: Element) -> Iterator[Part]:
    graphs = [root] if _key(root.tag) == "rdf:RDF" else list(root)
    if not graphs or any(_key(graph.tag) != "rdf:RDF" for graph in graphs):
        if not _key(root.tag).endswith("SphericalVideo"):
            raise ValueError("not XMP")
        graphs = [root]
    fields = [field for graph in graphs for field in _fields(graph)]
    place = _read_place({_key(field.tag): field.text or "" for field in fields})
    yield from named_parts(PLACE, place)
    for field in fields:
        key = _key(field.tag)
        if _EMPTY.fullmatch(key) or (place and key in _GPS):
            continue
        is_array = len(field) == 1 and _key(field[0].tag) in ("rdf:Bag", "rdf:Seq", "rdf:Alt")
        for item in field[0] if is_array else [field]:
            yield from _item_parts(key, item)


def _item_parts(key: str, item: Element) -> list[Part]:
    inner = {_key(field.tag): (field.text or "").strip() for field in _fields(item)}
    text = (item.text or "").strip()
    if key == "provena:Tags" and inner.keys() == {"provena:Name", "provena:Value"}:
        return named_parts(NAMED_TAGS.get(inner["provena:Name"], inner["provena:Name"]), inner["provena:Value"])
    if key in ("xmpDM:startTimecode", "xmpDM:altTimecode") and "xmpDM:timeValue" in inner:
        return tag_parts("timecode", inner["xmpDM:timeValue"])
    if inner:
        return [bytes_part(key, json.dumps(_canonical(item)).encode(), PartKind.TAG)]
    if key.startswith(("GSpherical:", "GPano:")):
        return named_parts(PROJECTION, f"{key.partition(':')[2]}={text}")
    if key == "xmp:CreateDate":
        return tag_parts("creation_time", text)
    name = _NAMES.get(key, key)
    return named_parts(NAMED_TAGS.get(name, name), text)


def _read_place(texts: dict[str, str]) -> str:
    def degrees(text: str) -> float:
        if text[-1] not in "NESW":
            return float(text)
        size = sum(float(piece) / 60.0**step for step, piece in enumerate(text[:-1].split(",", 2)))
        return -size if text[-1] in "SW" else size

    try:
        over, _, under = texts.get(_GPS[2], "0").partition("/")
        height = float(over) / float(under or 1) * (-1 if texts.get(_GPS[3]) == "1" else 1)
        return iso_place(degrees(texts[_GPS[0]]), degrees(texts[_GPS[1]]), height)
    except (LookupError, ValueError, ZeroDivisionError):
        return ""


def can_write(part: Part) -> bool:
    """Whether a sidecar can hold this part, so that nothing of it is lost."""
    is_text = part.kind == PartKind.TAG and part.form == Form.TEXT and not _NOT_IN_XML.search(part.name + part.content)
    return is_text and [(each.name, each.content) for each in read_xmp(_packet([part]))] == [(part.name, part.content)]


def write_xmp(tags: Sequence[Part]) -> bytes:
    """A sidecar with those of the tags that `can_write` allows."""
    return _packet([tag for tag in tags if can_write(tag)])


def _packet(tags: Sequence[Part]) -> bytes:
    lines, keywords, others, written = [], [], [], set()
    for tag in tags:
        text = escape(tag.content, {"\r": "&#13;"})
        if tag.name == KEYWORDS:
            keywords.append(f"<rdf:li>{text}</rdf:li>")
        elif tag.name not in written and (standard := _standard(tag, text)):
            lines += standard
            written.add(tag.name)
        else:
            fields = _element("provena:Name", escape(tag.name)) + _element("provena:Value", text)
            others.append(f'<rdf:li rdf:parseType="Resource">{fields}</rdf:li>')
    for key, items in (("dc:subject", keywords), ("provena:Tags", others)):
        if items:
            lines += [f"<{key}><rdf:Bag>", *items, f"</rdf:Bag></{key}>"]
    spaces = " ".join(f'xmlns:{prefix}="{space}"' for prefix, space in _SPACES.items())
    start = ['<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>', '<x:xmpmeta xmlns:x="adobe:ns:meta/">']
    body = [f"<rdf:RDF {spaces}>", '<rdf:Description rdf:about="">', *lines, "</rdf:Description>", "</rdf:RDF>"]
    return "\n".join([*start, *body, "</x:xmpmeta>", '<?xpacket end="w"?>', ""]).encode()


def _standard(tag: Part, text: str) -> list[str]:
    """The tag in the properties that other programs know, if there are such."""
    if tag.name == PLACE and (place := coordinates(tag.content)):
        north, east, height = place
        texts = [_minutes(north, "NS"), _minutes(east, "EW")]
        texts += [f"{round(abs(height) * 1000)}/1000", str(int(height < 0))] if height else []
        return list(map(_element, _GPS, texts))
    if tag.name in (TITLE, DESCRIPTION):
        text = f'<rdf:Alt><rdf:li xml:lang="x-default">{text}</rdf:li></rdf:Alt>'
    if tag.name == RATING and not re.fullmatch(r"-1|[0-5](\.\d+)?", text):
        return []
    return [_element(_PROPERTIES[tag.name], text)] if tag.name in _PROPERTIES else []


def _minutes(degrees: float, sides: str) -> str:
    return f"{int(abs(degrees))},{abs(degrees) % 1 * 60:.6f}{sides[degrees < 0]}"


def _element(key: str, text: str) -> str:
    return f"<{key}>{text}</{key}>"
