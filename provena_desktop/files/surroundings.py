"""Looking round a file on disk, for what its path alone does not show."""

import hashlib
import os
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from provena_desktop.files import playlists
from provena_desktop.files.companions import Belonging, Households, homes_of, is_named_as_still
from provena_desktop.files.identity import sha256_of, stamp_of
from provena_desktop.files.labels import NO_LABELS, Labels, labels_in_double, read_labels
from provena_desktop.files.listing import Listing, list_folder
from provena_desktop.files.playlists import Playlist
from provena_desktop.files.sequences import Sequences
from provena_desktop.files.volumes import is_volume_root
from provena_desktop.kinds import has_shared_extension, is_evidently_not_media
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.messages import Message
from provena_desktop.model.places.names import is_named_as_whole, part_of, surroundings_by_name
from provena_desktop.model.places.surroundings import Companion, Fleeting, FleetingPlace, Surroundings
from provena_desktop.system.names import folded, resolved
from provena_desktop.system.status import is_link

_CARD_FOLDER = re.compile(r"dcim|avchd|m4root|xdroot|bpav|proav|mp_root|sd_video|pana_grp|.+\.rdm")
_DISC_FOLDER = re.compile(r"bdmv|bdav|video_ts|hvdvd_ts|dvd_rtav|mpegav")
# Folders that are a card's only when they hold one of these, since people and systems use their names too.
_CARD_FOLDER_WITH = {"private": _CARD_FOLDER, "contents": re.compile(r"clip|clips\d{3}")}
# What makes a folder with a suffix a program's document.
_BUNDLE_MARKER = re.compile(r".*\.plist|pkginfo|\w*(project|document|manifest)\.(json|xml|dat|db|sqlite)")
_SUFFIX = re.compile(r"\.[a-z][a-z\d]+")
# An index, the folders beside it that hold its streams, and the extensions of streams that lie right beside it.
_INDEX = re.compile(
    r".*\.(ifo|bup|bdmv?)|(mediapro|discmeta|cueup)\.xml|index\.mif|assetmap(\.xml)?|msmmmob\.mdb|lastclip\.txt"
)
_STREAM_FOLDERS = frozenset({"stream", "clip", "sub", "clpr", "contents"})
_INDEX_FOLDERS = frozenset({"clipinf", "playlist"})
_CARD_STREAMS = re.compile(r"video|proxy|avclip|clips\d{3}")
_STREAM_SUFFIXES = frozenset({".vob", ".vro", ".mxf", ".m2ts", ".mts"})
_SEGMENT_SUFFIXES = frozenset({".ts", ".m4s", ".m2ts"})


class _Signs(NamedTuple):
    """What one folder's entries show."""

    places: tuple[FleetingPlace, ...]
    is_bundle: bool
    has_index: bool
    mounted: dict[str, Fleeting]
    """The folders that make it the root of a mounted card or disc."""
    playlists: tuple[Playlist, ...]


class Bonds(NamedTuple):
    """What ties a file of any type to other files, by where it lies."""

    whole: Path | None
    """The outermost bundle or structure that it is part of."""
    sequence: str
    playlists: list[Playlist]
    owners: list[Path]
    """The clips and stills whose companion it is."""
    doubt: str
    """A `Message` that says why there may be more."""


class Lookout:
    """Finds files' surroundings. It reads each folder and companion once, so make a new one to see later changes."""

    def __init__(self) -> None:
        self._listing = cache(list_folder)
        self._names = cache(lambda folder: frozenset(self._listing(folder).files))
        self._sha256 = cache(_sha256_or_nothing)
        self._households = cache(lambda folder: Households(folder, self._listing))
        self._sequences = cache(lambda folder: Sequences(folder, self._listing(folder)))
        self._signs = cache(self._read_signs)
        self._reaching_out = cache(self._playlists_that_reach_out)
        self.whole_around = cache(self._whole_around)

    def around(self, path: Path, now_at: Path | None = None) -> Surroundings:
        """The surroundings of an absolute path. If its file has gone to a quarantine, `now_at` may say where."""
        found = surroundings_by_name(str(path))
        needs = [found.needed_by]
        if has_shared_extension(os.fsencode(path.name)) and is_evidently_not_media(bytes(now_at or path)):
            needs.insert(0, Message("it is not a video"))
        for height, folder in enumerate(path.parents):
            places, more_needs = self._seen_from(folder, path, height)
            found = found.within(*places)
            needs += more_needs
        households = self._households(path.parent)
        if not households.is_known:
            needs.append(Message("the files beside it cannot be listed"))
        if is_named_as_still(path.name) and (sequence := self._sequences(path.parent).holding(path.name)):
            needs.append(Message("it is a frame of the sequence {0}", sequence))
        companions = tuple(self._companion(each, path) for each in households.of(path))
        needed_by, labels = next(filter(None, needs), ""), self._labels(path, now_at)
        return found._replace(needed_by=needed_by, companions=companions, labels=labels)

    def _labels(self, path: Path, now_at: Path | None = None) -> Labels:
        double = path.with_name(f"._{path.name}")
        beside = labels_in_double(double) if double.name in self._names(path.parent) else NO_LABELS
        return read_labels(now_at or path) | beside

    def is_media(self, path: Path) -> bool:
        """Whether a file is a clip or a still by its name, so that it can have companions."""
        return self._households(path.parent).holds_as_media(path.name)

    def files_in(self, folder: Path) -> list[Path]:
        return [folder / name for name in self._listing(folder).files]

    def playlists_in(self, folder: Path) -> tuple[Playlist, ...]:
        return self._signs(folder).playlists

    def places_of(self, path: Path) -> Surroundings:
        """As `around`, with only the places, for a file of any type."""
        above = (self._seen_from(folder, path, height)[0] for height, folder in enumerate(path.parents))
        return surroundings_by_name(str(path)).within(*(place for places in above for place in places))

    def bonds_of(self, path: Path) -> Bonds:
        homes, suffix, doubts = list(map(self._households, homes_of(path))), path.suffix.lower(), list[str]()
        if not all(each.is_known for each in homes):
            doubts.append(Message("the files beside it cannot be listed"))
        named = []
        for height, folder in enumerate(path.parents):
            may_be_segment = (self.is_media(path) and height <= 1) or suffix in _SEGMENT_SUFFIXES
            if may_be_segment and not self._listing(folder).is_known:
                doubts.append(Message("{0} cannot be listed", folder))
            nearby = self._reaching_out(folder) if height <= 1 and suffix in _SEGMENT_SUFFIXES else []
            for playlist in (*self._signs(folder).playlists, *nearby):
                if playlist.names(path):
                    named.append(playlist)
                elif may_be_segment and not playlist.is_known:
                    doubts.append(Message("the playlist {0} cannot be read, and may need it", playlist.path.name))
        is_indexed = self._signs(path.parent).has_index and (
            suffix in _STREAM_SUFFIXES or _INDEX.fullmatch(folded(path.name))
        )
        return Bonds(
            self.whole_around(path.parent) or (path.parent if is_indexed else None),
            self._sequences(path.parent).holding(path.name) if is_named_as_still(path.name) else "",
            named,
            [owner for each in homes for owner in each.owners.get(path, ())],
            next(iter(doubts), ""),
        )

    def _whole_around(self, folder: Path) -> Path | None:
        """The outermost bundle or structure that everything in a folder is part of."""
        if folder == folder.parent:
            return None
        if outer := self.whole_around(folder.parent):
            return outer
        name, above = folded(folder.name), self._signs(folder.parent)
        if above.has_index and (name in _STREAM_FOLDERS or name in _INDEX_FOLDERS):
            return folder.parent
        is_card = name == "contents" and any(map(_CARD_STREAMS.fullmatch, map(folded, self._listing(folder).folders)))
        is_whole = is_card or is_named_as_whole(folder.name) or self._signs(folder).is_bundle
        return folder if is_whole or folder.name in above.mounted else None

    def _seen_from(self, folder: Path, path: Path, height: int) -> tuple[list[FleetingPlace], list[str]]:
        """The places and needs that a folder gives to a file, which lies `height` folders further down."""
        signs, suffix = self._signs(folder), path.suffix.lower()
        places, needs = list(signs.places), []
        step = path.parts[-1 - height]
        if signs.is_bundle:
            needs.append(part_of(folder.name))
        if signs.has_index and (folded(step) in _STREAM_FOLDERS if height else suffix in _STREAM_SUFFIXES):
            needs.append(part_of(folder.name or str(folder)))
        if height and step in signs.mounted:
            places.append(FleetingPlace(signs.mounted[step], (folder / step).as_posix()))
            needs.append(part_of(str(folder / step)))
        # What cannot be read far above a clip must not hold a whole library.
        may_be_segment = height <= 1 or suffix in _SEGMENT_SUFFIXES
        if may_be_segment and not self._listing(folder).is_known:
            needs.append(Message("{0} cannot be listed", folder))
        nearby = self._reaching_out(folder) if height <= 1 and suffix in _SEGMENT_SUFFIXES else []
        for playlist in (*signs.playlists, *nearby):
            if playlist.names(path):
                needs.append(Message("the playlist {0} needs it", playlist.path.name))
            elif may_be_segment and not playlist.is_known:
                needs.append(Message("the playlist {0} cannot be read, and may need it", playlist.path.name))
            else:
                continue
            if playlist.is_stream:
                places.append(FleetingPlace(Fleeting.SEGMENTS, playlist.path.as_posix()))
        return places, needs

    def _playlists_that_reach_out(self, folder: Path) -> list[Playlist]:
        """Those one folder down whose segments may lie in this folder, or in another of its folders."""
        below = (each for name in self._listing(folder).folders for each in self._signs(folder / name).playlists)
        return [playlist for playlist in below if playlist.reaches_out and playlist.is_known]

    def _read_signs(self, folder: Path) -> _Signs:
        listing = self._listing(folder)
        names = set(map(folded, listing.files))
        is_bundle = self._is_bundle(folder, listing, names)
        mounted = self._mounted(folder, listing)
        kinds = {
            Fleeting.UNREADABLE: not listing.is_known,
            Fleeting.CACHE: "cachedir.tag" in names,
            Fleeting.BUNDLE: is_bundle,
        }
        shown = [kind for kind, holds in kinds.items() if holds]
        # Formatting a card clears all of it. The system's own drive is no card, whatever was copied to its root.
        if mounted and folder != Path(Path.home().anchor):
            shown.append(max(mounted.values()))
        return _Signs(
            tuple(FleetingPlace(kind, folder.as_posix()) for kind in shown),
            is_bundle,
            any(map(_INDEX.fullmatch, names)) or "clipinf" in map(folded, listing.folders),
            mounted,
            tuple(Playlist(folder / name) for name in listing.files if _is_playlist(name)),
        )

    def _is_bundle(self, folder: Path, listing: Listing, names: set[str]) -> bool:
        for name in listing.folders:
            if folded(name) == "contents" and "info.plist" in map(folded, self._listing(folder / name).files):
                return True
        suffix = folder.suffix.lower()
        if not _SUFFIX.fullmatch(suffix) or folder == Path.home():
            return False
        return any(map(_BUNDLE_MARKER.fullmatch, names))

    def _mounted(self, folder: Path, listing: Listing) -> dict[str, Fleeting]:
        found = {}
        for name in listing.folders if is_volume_root(folder) else ():
            inner = _CARD_FOLDER_WITH.get(folded(name))
            if _DISC_FOLDER.fullmatch(folded(name)):
                found[name] = Fleeting.DISC
            elif _CARD_FOLDER.fullmatch(folded(name)) or (
                inner and any(inner.fullmatch(folded(each)) for each in self._listing(folder / name).folders)
            ):
                found[name] = Fleeting.CARD
        return found

    def _companion(self, found: Belonging, owner: Path) -> Companion:
        folder = owner.parent
        # A link stands for its target, so that a keeper's link to a dropped file's companion is no second copy.
        is_linked = any(map(is_link, (found.path, *found.path.parents)[: len(found.path.parts) - len(folder.parts)]))
        path = resolved(found.path) if is_linked else found.path
        # Mates are judged as files of the library, so reading every raw file or clip here would be in vain.
        is_judged = found.is_mate and (is_named_as_still(owner.name) or not is_named_as_still(path.name))
        sha256 = "" if is_judged else self._sha256(path)
        sharers = frozenset() if is_linked else found.sharers
        is_shared, labels = found.is_shared or is_linked, self._labels(path) if sha256 else NO_LABELS
        return Companion(path, found.role, sha256, found.is_mate, is_shared, sharers, labels)


def _is_playlist(name: str) -> bool:
    return name.lower().endswith(playlists.SUFFIXES) and not name.startswith("._")


def _sha256_or_nothing(path: Path) -> str:
    try:
        return sha256_of(path)
    except Unreadable:
        stamp = stamp_of(path)
        return hashlib.sha256().hexdigest() if stamp and not stamp.size else ""
