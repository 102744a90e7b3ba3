"""Small, real video files for tests, made from seeded footage.

Different seeds are unrelated. One seed is one endless recording, of which a clip shows a part:

    master = make_clip(folder / "master.mp4", 1, sound=1)
    make_clip(folder / "trim.mkv", 1, start=2, seconds=3, sound=1)
    make_clip(folder / "small.mp4", 1, size=(160, 90), crf=35, rate=15)
    make_clip(folder / "mirrored.mp4", 1, edit=lambda pixels, time: pixels[:, ::-1])
    make_clip(folder / "titled.mp4", 1, edit=title("DAY 1", start=2, end=3))
    make_clip(folder / "later.mp4", footage(2, fixed_camera=True), start=100)
    join_clips(folder / "reel.mp4", [piece(BLACK, 1), piece(1, 3, start=2), piece(2, 3)])

The same arguments give the same bytes.
"""

from fractions import Fraction
from functools import cache

import av
import numpy as np

from provena_desktop.demo.film import Piece, write_film
from provena_desktop.demo.footage import Aerial
from provena_desktop.demo.lettering import lettered
from provena_desktop.media.writer import Encoding, resized

__all__ = ["BLACK", "flat", "footage", "join_clips", "lettered", "make_clip", "piece", "resized", "still", "title"]

_QUICK = {
    "libx264": {"preset": "ultrafast", "deblock": "0:0", "bf": "2", "g": "50"},
    "libx265": {"preset": "ultrafast", "x265-params": "log-level=none:pools=none"},
    "libvpx-vp9": {"deadline": "realtime", "cpu-used": "8", "b": "0"},
}


@cache
def footage(seed, fixed_camera=False):
    """A function from time, width and height to an RGB picture. With a fixed camera, the background never changes."""
    return Aerial(seed, fixed_camera)


def flat(colour):
    """Footage of one grey level or RGB colour."""
    return lambda time, width, height: np.full((height, width, 3), colour, np.uint8)


def still(seed):
    """Footage in which nothing moves."""
    return lambda time, width, height: footage(seed)(0, width, height)


BLACK = flat(0)


def title(text, start=0, end=float("inf"), **placing):
    """An edit that shows letters and digits for a while. `placing` is `across`, `down`, `size` and `band`."""
    return lambda pixels, time: lettered(pixels, text, **placing) if start <= time < end else pixels


def piece(source, seconds=6, *, start=0, speed=1, edit=None, sound=()):
    """`seconds` of a clip, showing a seed or footage from its time `start` on.

    `edit(pixels, time)` returns a changed picture, of any size; its time counts from the start of the piece.
    `sound` is a seed, or a list with a seed for each track; it follows `start` and `speed`.
    """
    tunes = [sound] if isinstance(sound, int) else sound or ()
    return Piece(source if callable(source) else footage(source), seconds, start, speed, edit, tunes)


def make_clip(path, source=0, seconds=6, *, start=0, speed=1, edit=None, sound=(), **storing):
    """Writes one piece, and returns the path. See `piece` and `join_clips` for the arguments."""
    return join_clips(path, [piece(source, seconds, start=start, speed=speed, edit=edit, sound=sound)], **storing)


def join_clips(path, pieces, *, size=(320, 180), codec="libx264", crf=23, options=None, subtitles=None, **encoding):
    """Writes pieces end to end, making folders as needed, and returns the path. Its extension chooses the container.

    `subtitles` is the text of a subtitle track (MP4, MOV or MKV). `encoding` takes the other fields of `Encoding`:
    `rate` (25), `rotation` (a tag that turns the stored picture anticlockwise), `pixel_shape`, `pixel_format` and
    `sound_codec`.
    """
    quality = {**_QUICK[codec], "crf": str(crf)} if codec in _QUICK else {"b": "1500k"}
    write_film(path, pieces, size, Encoding(codec=codec, options=quality | (options or {}), **encoding))
    if subtitles:
        _add_subtitles(path, subtitles)
    return path


def _add_subtitles(path, text):
    plain = path.rename(path.with_name(f"plain {path.name}"))
    is_matroska = path.suffix == ".mkv"
    with av.open(str(plain)) as source, av.open(str(path), "w", options={"fflags": "+bitexact"}) as target:
        streams = [target.add_stream_from_template(stream) for stream in source.streams]
        track = target.add_mux_stream("subrip" if is_matroska else "mov_text")
        words = text.encode()
        cue = av.Packet(words if is_matroska else len(words).to_bytes(2) + words)
        cue.stream, cue.time_base, cue.pts, cue.dts, cue.duration = track, Fraction(1, 1000), 0, 0, 1000
        target.mux(cue)
        for packet in source.demux():
            if packet.size:
                packet.stream = streams[packet.stream.index]
                target.mux(packet)
    plain.unlink()
