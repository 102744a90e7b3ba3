"""Copying a clip's packets into another file, with the oddities that real files have."""

import av
import numpy as np
from av.stream import Disposition


def remux(source, target, retime=lambda time: time, keep=lambda kind, time: True, cover=False, options=None):
    """`retime` changes each packet's seconds, `keep` chooses packets, and `cover` adds cover art."""
    with av.open(str(source)) as given, av.open(str(target), "w", options=options) as made:
        chosen = [p for p in given.demux() if p.size and keep(p.stream.type, float((p.pts or 0) * p.time_base))]
        if cover:
            art = made.add_stream("png", width=200, height=200, pix_fmt="rgb24")
            art.disposition = Disposition.attached_pic
        streams = {
            index: made.add_stream_from_template(given.streams[index])
            for index in sorted({packet.stream.index for packet in chosen})
        }
        if cover:
            made.mux([*art.encode(av.VideoFrame.from_ndarray(np.zeros((200, 200, 3), np.uint8))), *art.encode(None)])
        for packet in chosen:
            packet.pts, packet.dts = (
                None if ticks is None else round(retime(ticks * packet.time_base) / packet.time_base)
                for ticks in (packet.pts, packet.dts)
            )
            packet.stream = streams[packet.stream.index]
            made.mux(packet)
    return target
