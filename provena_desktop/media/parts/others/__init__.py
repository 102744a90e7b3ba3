"""What FFmpeg does not show of the containers other than MP4, Matroska, AVI and MPEG-TS."""

from provena_desktop.media.parts.others.unshown import unshown_parts

__all__ = ["unshown_parts"]
