"""Opening a file in other ways than a player does: more quickly, or so that FFmpeg shows more."""

from contextlib import ExitStack, suppress
from pathlib import Path

import av
from av.container import InputContainer

from provena_desktop.media.container import FORMATS, LENIENT_TAGS, MAX_PIXELS, open_container, picture_stream
from provena_desktop.media.parts.picture import pixel_format
from provena_desktop.system.status import check_reach


def open_with(path: Path, **options: str) -> InputContainer:
    """Like `open_container`, with more options, and with FFmpeg's own errors."""
    check_reach(path)
    limits = {"format_whitelist": FORMATS, "protocol_whitelist": "file", "max_pixels": str(MAX_PIXELS)}
    container: InputContainer = av.open(str(path.absolute()), mode="r", options=limits | options, **LENIENT_TAGS)
    return container


def open_headers(path: Path) -> InputContainer:
    """Like `open_container`, but it decodes a picture only if the headers do not describe the pixels."""
    with suppress(OSError, av.FFmpegError), ExitStack() as stack:
        container = stack.enter_context(open_with(path, skip_frame="all"))
        if pixel_format(picture_stream(container)):
            stack.pop_all()
            return container
    return open_container(path)


def count_all_streams(path: Path) -> int:
    """Reads to the end a format that has no list of its streams, such as MPEG-PS or FLV."""
    endless = str(1 << 60)
    with open_with(path, probesize=endless, analyzeduration=endless, fflags="+nobuffer", skip_frame="all") as container:
        return len(container.streams)
