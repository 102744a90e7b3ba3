"""A file's format in the user's language."""

from PySide6.QtCore import QCoreApplication

from provena_desktop.model.content import Content, Facts, Stream
from provena_desktop.model.files import File
from provena_desktop.model.messages import Message
from provena_desktop.ui.text import figures
from provena_desktop.ui.text.words import said

translate = QCoreApplication.translate

_CODECS = {"h264": "H.264", "h263": "H.263", "prores": "ProRes", "mpeg1video": "MPEG-1", "mpeg2video": "MPEG-2"}

_CODECS |= {"webp": "WebP", "jxl": "JPEG XL"}

_CODECS |= {"opus": "Opus", "vorbis": "Vorbis", "wavpack": "WavPack", "wmav1": "WMA", "wmav2": "WMA", "ac3": "AC-3"}


def codec(value: str) -> str:
    return "PCM" if value.startswith("pcm_") else _CODECS.get(value, value.upper())


def sound_format(facts: Facts) -> list[str]:
    """A recording's, in two lines: `FLAC 24-bit` or `MP3 128 kbit/s`, and `44.1 kHz · stereo`."""
    depth = translate("words", "{0}-bit").format(facts.depth)
    bit_rate = said(Message("{0} kbit/s", round(facts.bit_rate / 1000))) if facts.bit_rate else ""
    return [
        f"{codec(facts.codec)} {depth if facts.depth else bit_rate}".strip(),
        *map(_layout, facts.streams_of("audio")[:1]),
    ]


def _layout(track: Stream) -> str:
    named = {1: translate("words", "mono"), 2: translate("words", "stereo")}
    channels = named.get(track.channels, translate("words", "{0} channels").format(track.channels))
    return figures.joined(f"{track.rate / 1000:g} kHz" if track.rate else "", channels)


def particulars(file: File, content: Content) -> str:
    facts = content.facts
    return figures.joined(
        f"{facts.width}×{facts.height}" if facts.width else "",
        sound_format(facts)[0] if facts.is_recording else codec(facts.codec),
        figures.clock(facts.seconds) if facts.seconds else "",
        figures.size(file.stamp.size) if file.stamp.size else "",
    )
