"""Opening a file as a video or a recording, what its container states, and why it cannot be opened."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import IO, Any, TypeVar

import av
from av.codec.hwaccel import HWAccel
from av.container import InputContainer
from av.format import Flags
from av.stream import Disposition
from av.video.stream import VideoStream

from provena_desktop.model.content import MAX_HOURS, Stream
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.messages import Message
from provena_desktop.system.status import check_reach

_Track = TypeVar("_Track", bound=av.stream.Stream)

REORDERING = 1.0
"""A step back of fewer seconds than this is a misplaced frame. A longer one starts a new timeline."""

# Seconds for which one frame may be held, as in a screen recording. A longer gap is a broken timestamp, and is closed.
_LONGEST_GAP = 600.0
# The same for formats whose clock may jump. Higher values turn jumps into stills.
_LONGEST_GAP_IN_BROADCAST = 10.0
# The largest frame that is decoded, in pixels along a side and in all. Higher values let one file take more memory.
MAX_SIDE = 17_408
MAX_PIXELS = 17_408 * 9_216

# Formats that hold their own pictures. Playlists (concat, hls, dash) would make FFmpeg open other files.
FORMATS = (
    "mov,matroska,avi,asf,rm,ogg,flv,live_flv,mpeg,mpegts,mpegvideo,mxf,gxf,dv,gif,apng,nut,ivf,yuv4mpegpipe,wtv,"
    "h261,h263,h264,hevc,vvc,m4v,vc1,obu,av1,mjpeg,dnxhd,dirac,nsv,nuv,swf,bink,smk,mlv,cine,dhav,flic,"
    "mp3,aac,ac3,flac,wav,w64,aiff,caf,ape,wv,amr"
)

# At a tag that is not UTF-8, PyAV 18 raises unless told otherwise. PyAV 19 gives surrogates, and rejects the argument.
LENIENT_TAGS: dict[str, Any] = {"metadata_errors": "replace"} if int(av.__version__.split(".")[0]) < 19 else {}

Source = Path | IO[bytes]


def open_container(source: Source, device: str | None = None, probing: Mapping[str, str] = {}) -> InputContainer:
    """Opens a file, or raises `Unreadable` with the reason. `device` names a hardware decoder, such as `cuda`.

    `probing` has FFmpeg's options for finding out about the streams.
    """
    options = {"format_whitelist": FORMATS, "protocol_whitelist": "file", "max_pixels": str(MAX_PIXELS)}
    try:
        if isinstance(source, Path):
            check_reach(source)
        else:
            source.seek(0)
        container: InputContainer = av.open(
            str(source.absolute()) if isinstance(source, Path) else source,
            mode="r",
            options={**options, **probing},
            hwaccel=HWAccel(device, allow_software_fallback=False) if device else None,
            **LENIENT_TAGS,
        )
        return container
    except RuntimeError as error:  # the device has no decoder for this format
        raise Unreadable(str(error)) from error
    except (OSError, av.FFmpegError) as error:
        raise Unreadable(_why_unopened(source, error)) from error


def _why_unopened(source: Source, error: OSError | av.FFmpegError) -> str:
    try:
        if isinstance(source, Path):
            with source.open("rb") as file:
                if not file.read(1):
                    return Message("the file is empty")
    except OSError as cause:  # FFmpeg gives the same codes for faults of the disk and of the content
        return str(cause.strerror)
    return Message("not a video or a recording in a known format ({0})", error.strerror)


def default_among(streams: Sequence[_Track]) -> _Track:
    """The first that is marked as the default, or else the first."""
    return max(streams, key=lambda stream: bool(stream.disposition & Disposition.default))


def picture_stream(container: InputContainer) -> VideoStream:
    """The stream that a player would show."""
    moving = [stream for stream in container.streams.video if not stream.disposition & Disposition.attached_pic]
    if not moving:
        raise Unreadable("sound only, with no video" if container.streams.audio else "holds no video")
    stream = default_among(moving)
    if stream.codec_context is None:
        raise Unreadable("no decoder for its video format")
    refuse_oversized(stream.codec_context.width, stream.codec_context.height)
    return stream


def may_jump(container: InputContainer) -> bool:
    """Whether its clock may start afresh in mid-file, as that of MPEG-TS does."""
    return Flags.ts_discont in Flags(container.format.flags)


def longest_gap_in(container: InputContainer) -> float:
    """The seconds from one timestamp to the next, beyond which the clock has jumped."""
    return _LONGEST_GAP_IN_BROADCAST if may_jump(container) else _LONGEST_GAP


def stated_seconds(stream: VideoStream) -> float:
    """The length of the pictures by the file's index, or 0 if it has none."""
    # FFmpeg shortens a cut-off AVI's duration, but leaves its count of frames.
    ticks = stream.frames if stream.container.format.name == "avi" else stream.duration if stream.frames else 0
    return float((ticks or 0) * (stream.time_base or 0))


def stated_end(container: InputContainer) -> float:
    """When the last stream ends, in formats whose header says so and says nothing of each stream; otherwise 0."""
    return (container.duration or 0) / av.time_base if container.format.name in ("matroska,webm", "flv") else 0.0


def refuse_oversized(width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE or width * height > MAX_PIXELS:
        raise Unreadable(
            "frames of {0}×{1} are past the limit of {2}×{3}", width, height, MAX_SIDE, MAX_PIXELS // MAX_SIDE
        )


def refuse_overlong(seconds: float) -> None:
    if seconds > MAX_HOURS * 3600:
        raise Unreadable("longer than the limit of {0} hours", MAX_HOURS)


def list_streams(container: InputContainer) -> tuple[Stream, ...]:
    return tuple(
        Stream(
            stream.type,
            stream.codec_context.codec.canonical_name if stream.codec_context else "unknown",
            _language(stream.language or ""),
            getattr(stream.codec_context, "channels", 0),
            getattr(stream.codec_context, "sample_rate", 0),
        )
        for stream in container.streams
        if stream.type in ("video", "audio", "subtitle") and not stream.disposition & Disposition.attached_pic
    )


def _language(tag: str) -> str:
    """The same text under every PyAV, with no surrogates."""
    return tag.encode(errors="surrogateescape").decode(errors="replace").replace("und", "")
