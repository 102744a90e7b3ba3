"""Telling a recording from a video where both have the same container. No decoder sees the file."""

import stat
from pathlib import Path

from provena_desktop.media.parts.matroska import track_types
from provena_desktop.media.parts.mp4 import Mp4
from provena_desktop.media.parts.others.asf import has_asf_pictures
from provena_desktop.media.parts.others.pages import ogg_headers
from provena_desktop.media.parts.raw import RawFile
from provena_desktop.model.parts import PartKind
from provena_desktop.system.status import status_of

_OGG_SOUND = b"\1vorbis", b"OpusHead", b"\x7fFLAC", b"Speex", b"fishead"
_PICTURES, _SOUND = 1, 2


def holds_pictures(path: Path) -> bool | None:
    """Whether an MP4, Matroska, Ogg or ASF file has a track of pictures, or only sound and cover art.

    None if its headers show neither, or if it is of another format or cannot be read.
    """
    try:
        if not stat.S_ISREG(status_of(path, follow=True).st_mode):  # opening a pipe would wait for ever
            return None
        with path.open("rb") as file:
            types = _track_types(RawFile(file, False, lambda: None))
    except OSError:
        return None
    return _PICTURES in types or (False if _SOUND in types else None)


def _track_types(raw: RawFile) -> list[int]:
    head = raw.read(0, 8)
    if head[4:] in (b"ftyp", b"moov", b"mdat", b"wide"):
        mp4 = Mp4(raw)
        kinds = [kind for track, kind in mp4.kinds.items() if track not in mp4.chapter_tracks]
        return [{PartKind.PICTURE: _PICTURES, PartKind.SOUND: _SOUND}.get(kind, 0) for kind in kinds]
    if head.startswith(b"\x1a\x45\xdf\xa3"):
        return track_types(raw)
    if head.startswith(b"OggS"):
        return [_SOUND if packets[0].startswith(_OGG_SOUND) else _PICTURES for packets in ogg_headers(raw) if packets]
    if head.startswith(b"\x30\x26\xb2\x75"):
        return [_PICTURES if has_asf_pictures(raw) else _SOUND]
    return []
