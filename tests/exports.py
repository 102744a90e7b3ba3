"""Making one file from another, as an export or a messaging app does."""

from fractions import Fraction

import av
import numpy as np

from provena_desktop.media.writer import REPEATABLE_X264

RATE = 48_000


def voice(seed, seconds=4):
    """Mono sound like speech: syllables of buzz and hiss, never the same twice."""
    chance, times = np.random.default_rng(seed), np.arange(RATE * seconds) / RATE

    def wander(low, high):
        return np.interp(times, np.arange(seconds * 8 + 1) / 8, chance.uniform(low, high, seconds * 8 + 1))

    phase = 2 * np.pi * np.cumsum(wander(100, 240)) / RATE
    buzz = sum(np.sin(step * phase) / step for step in range(1, 30))
    return 0.15 * wander(0.2, 1) * (buzz + 0.1 * chance.standard_normal(len(times)))


def sound_of(path):
    """The channels of a file's first sound track, at `RATE`."""
    with av.open(str(path)) as given:
        resampler = av.AudioResampler("fltp", rate=RATE)
        return np.hstack([part.to_ndarray() for frame in given.decode(audio=0) for part in resampler.resample(frame)])


def export(source, target, *, channels=(), sound_codec="aac", sound_bits=128_000, tags=(), chapters=(), **encoding):
    """The pictures of `source`, with new sound. They are copied, unless `encoding` has arguments for `_encoded`."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with av.open(str(source)) as given, av.open(str(target), "w") as made:
        made.metadata.update(tags)
        made.set_chapters(
            [
                {
                    "id": second + 1,
                    "start": second,
                    "end": second + 1,
                    "time_base": Fraction(1),
                    "metadata": {"title": name},
                }
                for second, name in enumerate(chapters)
            ]
        )
        packets = _encoded(given, made, **encoding) if encoding else _copied(given, made)
        if len(channels):
            layout = "mono" if len(channels) == 1 else "stereo"
            track = made.add_stream(sound_codec, RATE, layout=layout, bit_rate=sound_bits)
            frame = av.AudioFrame.from_ndarray(np.array(channels, np.float32), "fltp", layout)
            frame.rate, frame.pts, frame.time_base = RATE, 0, Fraction(1, RATE)
            packets = [*packets, *track.encode(frame), *track.encode(None)]
        made.mux(sorted(packets, key=lambda packet: (packet.dts or 0) * packet.time_base))
    return target


def _copied(given, made):
    stream = made.add_stream_from_template(given.streams.video[0])
    packets = [packet for packet in given.demux(video=0) if packet.size]
    for packet in packets:
        packet.stream = stream
    return packets


def _encoded(given, made, crf, filters=(), preset="veryfast"):
    """`filters` are FFmpeg's, each a name and its arguments."""
    graph = av.filter.Graph()
    graph.link_nodes(
        graph.add_buffer(template=given.streams.video[0]),
        *(graph.add(*each) for each in filters),
        graph.add("buffersink"),
    ).configure()
    frames = []
    for frame in given.decode(video=0):
        graph.push(frame)
        frames.append(graph.pull())
        frames[-1].pict_type = 0
    options = {"crf": str(crf), "preset": preset, "threads": "1", **REPEATABLE_X264}
    stream = made.add_stream("libx264", 25, options, width=frames[0].width, height=frames[0].height)
    return (packet for frame in [*frames, None] for packet in stream.encode(frame))
