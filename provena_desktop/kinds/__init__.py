"""The media that the program knows, and which of them a file or a fingerprint belongs to. Internal."""

import os
import stat
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

from provena_desktop.kinds.audio.medium import AudioMedium
from provena_desktop.kinds.medium import METHODS_EACH, Medium
from provena_desktop.kinds.photo.medium import PhotoMedium
from provena_desktop.kinds.video.medium import VideoMedium
from provena_desktop.kinds.video.signatures import SHARED_EXTENSIONS, shows_other_format
from provena_desktop.media.photos import signatures as photo_signatures
from provena_desktop.media.recordings.signatures import VIDEO_EXTENSIONS
from provena_desktop.model.content import Packed
from provena_desktop.model.errors import Refusal
from provena_desktop.system.status import status_of

_VIDEO, _AUDIO = VideoMedium(), AudioMedium()
MEDIA: tuple[Medium[Any], ...] = _VIDEO, PhotoMedium(), _AUDIO
EVERY_MEDIUM = tuple(medium.name for medium in MEDIA)
"""Their names, as a folder's `media` holds them."""

METHODS = frozenset(medium.method for medium in MEDIA)
"""Each medium's current `method`. A fingerprint taken by any other is out of date."""

STILL_EXTENSIONS = frozenset(map(os.fsdecode, photo_signatures.EXTENSIONS))
RAW_EXTENSIONS = frozenset(map(os.fsdecode, photo_signatures.RAW_EXTENSIONS))
SOUND_EXTENSIONS = frozenset(map(os.fsdecode, _AUDIO.extensions))
"""Names alone tell which files of a folder belong together, whatever media it is read for."""

_CLAIMANTS = {
    extension: [each for each in MEDIA if extension in each.extensions]
    for medium in MEDIA
    for extension in medium.extensions
}
_BY_METHODS = {medium.method // METHODS_EACH: medium for medium in MEDIA}
# Bytes read from the start of a file to recognise its medium. With fewer, a signature can be missed.
_HEAD = 1024
# Bytes read to tell that a file is something else. With fewer, a recording that starts with a text header is missed.
_LONG_HEAD = 4096


def chosen_media(names: str | Iterable[str]) -> tuple[str, ...]:
    """The media that a user names: in any letter case, joined by commas or not, or `all`. Raises `Refusal`."""
    text = names if isinstance(names, str) else ",".join(map(str, names))
    words = set(text.lower().replace(",", " ").split())
    if not words or not words <= {*EVERY_MEDIUM, "all"}:
        raise Refusal("The media are {0}, or all; not '{1}'.", ", ".join(EVERY_MEDIUM), text)
    return tuple(name for name in EVERY_MEDIUM if not words.isdisjoint((name, "all")))


def media_by_name(name: bytes, among: Collection[str] = EVERY_MEDIUM) -> list[Medium[Any]]:
    """Those that claim this file name's extension. A name that starts with `._` is macOS's metadata."""
    stem, _, extension = name.rpartition(b".")
    claimants = _CLAIMANTS.get(extension.lower(), ()) if stem and not name.startswith(b"._") else ()
    return [medium for medium in claimants if medium.name in among]


def medium_by_name(name: bytes, among: Collection[str] = EVERY_MEDIUM) -> Medium[Any] | None:
    """The first that claims this file name's extension, if any does."""
    return next(iter(media_by_name(name, among)), None)


def medium_by_signature(path: bytes, among: Collection[str] = EVERY_MEDIUM) -> Medium[Any] | None:
    """The medium that recognises a file's first bytes, or None if none does or the file cannot be read."""
    head = _head_of(path, _HEAD)
    return next((medium for medium in MEDIA if medium.name in among and medium.recognises(head)), None)


def has_shared_extension(name: bytes) -> bool:
    """Whether files that are not media have this name's extension too, as TypeScript has `.ts`."""
    return name.rpartition(b".")[2].lower() in SHARED_EXTENSIONS


def is_evidently_not_media(path: bytes) -> bool:
    """Whether a file's first bytes show that it is something else. Those of a damaged or unreadable one do not."""
    return shows_other_format(_head_of(path, _LONG_HEAD))


def _head_of(path: bytes, length: int) -> bytes:
    try:
        if not stat.S_ISREG(status_of(path, follow=True).st_mode):  # opening a pipe would wait for ever
            return b""
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123
            return file.read(length)
    except OSError:
        return b""


def medium_for(path: Path, among: Collection[str] = EVERY_MEDIUM) -> Medium[Any]:
    """The medium to read a new file with. If none claims it, the first one tries, and says what is wrong."""
    if not media_by_name(os.fsencode(path.name), among) and is_recording_named_as_video(path, among):
        return _AUDIO
    medium = _medium_by_name_and_head(path, among)
    if _AUDIO.name not in among or medium.is_timeless:
        return medium
    # Whatever the folder is read for, a video is never taken for its sound.
    if (has_pictures := _holds_pictures(path)) is not None:
        return _VIDEO if has_pictures else _AUDIO
    return _AUDIO if _AUDIO in media_by_name(os.fsencode(path.name)) else medium


def _medium_by_name_and_head(path: Path, among: Collection[str]) -> Medium[Any]:
    allowed = [medium for medium in MEDIA if medium.name in among] or [MEDIA[0]]
    if not (claimants := media_by_name(os.fsencode(path.name), among)):
        return medium_by_signature(bytes(path), among) or allowed[0]
    last, every = claimants[-1], media_by_name(os.fsencode(path.name))
    # Whatever the folder is read for, an animated GIF is never taken for its first frame.
    if earlier := every[: every.index(last)]:
        return next((medium for medium in earlier if not medium.leaves(path)), last)
    # A video may be named as a photo. The reverse proves nothing, since Motion JPEG starts like one.
    rivals = allowed[: allowed.index(last)]
    head = _head_of(bytes(path), _HEAD) if rivals else b""
    return next((medium for medium in rivals if medium.recognises(head) and not last.recognises(head)), last)


def may_be_either(name: bytes) -> bool:
    """Whether both videos and recordings have this name's extension, as they have `.mp4`."""
    return name.rpartition(b".")[2].lower() in VIDEO_EXTENSIONS and not name.startswith(b"._")


def may_be_among(name: bytes, among: Collection[str]) -> bool:
    """Whether a file of this name could be of one of these media."""
    return bool(media_by_name(name, among)) or (_AUDIO.name in among and may_be_either(name))


def is_recording_named_as_video(path: Path, among: Collection[str] = EVERY_MEDIUM) -> bool:
    return _AUDIO.name in among and may_be_either(os.fsencode(path.name)) and _holds_pictures(path) is False


def is_taken_by_content(path: bytes, among: Collection[str], whatever_name: bool) -> bool:
    """Whether a folder takes a file whose extension none of its media claims."""
    if whatever_name and medium_by_signature(path, among):
        return True
    return may_be_either(path) and is_recording_named_as_video(Path(os.fsdecode(path)), among)


def _holds_pictures(path: Path) -> bool | None:
    from provena_desktop.media.recordings.sound_alone import holds_pictures

    return holds_pictures(path)


def medium_known(method: int | None, name: str) -> Medium[Any]:
    """The medium that read a content by this method or, if none has, the one that its file's name suggests."""
    return medium_with(method) if method else medium_by_name(os.fsencode(name)) or MEDIA[0]


def medium_with(method: int) -> Medium[Any]:
    """The medium that a method belongs to. That of an imported content, 0, belongs to the first."""
    return _BY_METHODS[method // METHODS_EACH]


def medium_of(packed: Packed) -> Medium[Any]:
    """The medium that took a fingerprint."""
    return medium_with(packed.method)
