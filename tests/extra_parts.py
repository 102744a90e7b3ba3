"""Adding to a clip the things that real files hold besides their pictures and sound."""

import random
import string
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from av.stream import Disposition


def box(code, *contents):
    body = b"".join(contents)
    return (len(body) + 8).to_bytes(4) + code.encode("latin-1") + body


def with_box(data, added, *path):
    """An MP4 with a box at the end of the one that `path` leads to. The movie box must follow the media data."""
    if not path:
        return data + added
    at = 0
    while at < len(data):
        size = int.from_bytes(data[at : at + 4])
        if data[at + 4 : at + 8] == path[0].encode():
            return data[:at] + box(path[0], with_box(data[at + 8 : at + size], added, *path[1:])) + data[at + size :]
        at += size
    return data + box(path[0], with_box(b"", added, *path[1:]))


def xmp(properties):
    return (
        '<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
        '<rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:my="urn:my:">'
        f"{properties}</rdf:Description></rdf:RDF></x:xmpmeta>"
    ).encode()


def copy_with(source, target, *, tags=None, track_tags=None, chapters=(), cues=(), cover=None, attachment=None,
              second_picture=None, shift=0, options=None):  # fmt: skip
    """Remuxes a clip, and returns the path. `chapters` and `cues` are pairs of seconds and text. `cover` and
    `second_picture` are grey levels. A negative `shift` of the times makes an edit list that hides the start."""
    with av.open(str(source)) as given, av.open(str(target), "w", options=options or {}) as made:
        made.metadata.update(given.metadata | (tags or {}))
        streams = [made.add_stream_from_template(stream) for stream in given.streams]
        streams[-1].metadata.update(track_tags or {})
        made.set_chapters(
            [
                {"id": number, "start": start, "end": start + 1, "time_base": Fraction(1), "metadata": {"title": text}}
                for number, (start, text) in enumerate(chapters, 1)
            ]
        )
        if attachment:
            made.add_attachment("notes.bin", "application/octet-stream", attachment)
        packets = _cues(made, cues, is_matroska=target.suffix == ".mkv") if cues else []
        for level, codec, pixels in ((second_picture, "mjpeg", "yuvj420p"), (cover, "png", "rgb24")):
            if level is not None:
                track = made.add_stream(codec, width=32, height=32, pix_fmt=pixels)
                track.disposition = Disposition.attached_pic if codec == "png" else Disposition(0)
                frame = av.VideoFrame.from_ndarray(np.full((32, 32, 3), level, np.uint8))
                packets += [*track.encode(frame), *track.encode(None)]
        made.mux(packets)
        for packet in given.demux():
            if packet.size:
                ticks = round(shift / packet.time_base)
                packet.pts, packet.dts = packet.pts + ticks, None if packet.dts is None else packet.dts + ticks
                packet.stream = streams[packet.stream.index]
                made.mux(packet)
    return target


def _cues(made, cues, is_matroska):
    track = made.add_mux_stream("subrip" if is_matroska else "mov_text")
    packets = []
    for start, text in cues:
        words = text.encode()
        cue = av.Packet(words if is_matroska else len(words).to_bytes(2) + words)
        cue.stream, cue.time_base, cue.duration = track, Fraction(1, 1000), 400
        cue.pts = cue.dts = round(start * 1000)
        packets.append(cue)
    return packets


def add_random_part(source: Path, target: Path, chance: random.Random) -> str:
    """Copies an MP4's streams to another MP4 that has one part more, known or unknown. Returns what it added."""
    word = "".join(chance.choices(string.ascii_lowercase, k=9))
    noise = chance.randbytes(chance.randrange(16, 3000))
    code, level = word[:3].upper() + "9", chance.randrange(256)
    text = len(word).to_bytes(2) + b"\x55\xc4" + word.encode()
    remuxed = {
        "a title": {"tags": {"title": word}},
        "a capture time": {"tags": {"creation_time": f"{chance.randrange(1980, 2000)}-06-01T10:00:00Z"}},
        "a place": {"tags": {"location": f"{chance.uniform(1, 80):+08.4f}{chance.uniform(-170, 170):+09.4f}/"}},
        "a QuickTime key": {"tags": {f"com.{word}.note": word}, "options": {"movflags": "use_metadata_tags"}},
        "a track's name": {"track_tags": {"handler_name": word}},
        "chapters": {"chapters": [(0, word)]},
        "subtitles": {"cues": [(0, word)]},
        "cover art": {"cover": level},
        "a second picture track": {"second_picture": level},
    }
    xmp_id = bytes.fromhex("be7acfcb97a942e89c71999491e3afac")
    keyword = xmp(f"<dc:subject><rdf:Bag><rdf:li>{word}</rdf:li></rdf:Bag></dc:subject>")
    boxed = {
        "a keyword in XMP": (box("uuid", xmp_id, keyword),),
        "an unknown property in XMP": (box("XMP_", xmp(f"<my:{word}>1</my:{word}>")), "moov", "udta"),
        "a camera's name": (box("©mod", text), "moov", "udta"),
        "an unknown text in the user data": (box(f"©{code[1:]}", text), "moov", "udta"),
        "a maker's box": (box(code, noise), "moov", "udta"),
        "an unknown box": (box(code, noise),),
        "an unknown uuid box": (box("uuid", noise),),
        "an unknown box in the movie": (box(code, noise), "moov"),
        "an unknown box in a track": (box(code, noise), "moov", "trak", *chance.choice([(), ("mdia", "minf")])),
        "data in padding": (box("free", noise),),
        "media data in no track": (box("mdat", noise),),
        "trailing bytes": (noise,),
    }
    what = chance.choice([*remuxed, *boxed])
    copy_with(source, target, **remuxed.get(what, {}))
    if what in boxed:
        target.write_bytes(with_box(target.read_bytes(), *boxed[what]))
    return what
