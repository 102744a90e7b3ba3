"""Which of a folder's files belong with which of its clips, stills and recordings, by their names."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Set
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from provena_desktop.files.listing import Listing
from provena_desktop.kinds import (
    RAW_EXTENSIONS,
    SOUND_EXTENSIONS,
    STILL_EXTENSIONS,
    has_shared_extension,
    is_evidently_not_media,
    is_recording_named_as_video,
    medium_by_name,
    medium_by_signature,
)
from provena_desktop.model.files import VIDEO_ALONE
from provena_desktop.system.names import folded

# ruff: noqa: SIM905 (a list would take a line for each extension)
_STILLS = STILL_EXTENSIONS | {"gpr"}
_SOUNDS = SOUND_EXTENSIONS | {"ac3", "dts"}
_SUBTITLES = frozenset("srt vtt ass ssa sub idx sup smi sbv scc stl ttml dfxp".split())
_ONLY_FOR_CLIPS = _SUBTITLES | {"nfo", "thm", "moi", "sidecar"}
_SIDECARS = _ONLY_FOR_CLIPS | {"xmp", "xml", "json", "aae", "gpx"}
_SIDECARS_OF_STILLS = frozenset("xmp xml json aae thm pp3 dop on1 acr arp cos rrdata".split())
_SIDECARS_OF_RECORDINGS = _SUBTITLES | frozenset("cue lrc asd xmp xml json txt log ixml".split())
_DRAWN_PEAKS = frozenset("reapeaks pkf pk sfk peak gpk ovw".split())  # an editor draws them again
_SIDECAR_FOLDER = re.compile(r"\.?(subs?|subtitles?|captions|xmp|sidecars?|meta(data)?)")

# Most clips in a folder for which a file in `Subs` that names none of them counts for all. It allows for a film with
# its sample and its copies; more ties unrelated clips to such files.
_MOST_CLIPS_OF_A_FILM = 8
# The lengths to which Google Takeout has cut the name of a JSON file, before its counter and extension.
_TAKEOUT_CUTS = (45, 46, 47)
_TAKEOUT_SUFFIX = "supplemental-metadata"
_COUNTED = re.compile(r"(.*?)(\(\d+\))?", re.DOTALL)
_SONY = re.compile(r"(.+)(m\d\d\.xml|r\d\d\.bim|t\d\d\.jpg|i\d\d\.ppn|c\d\d\.smi)")
_APPLE_ORIGINAL = re.compile(r"(.*img_)o(\d+.*)\.aae")
_APPLE_EDIT = re.compile(r"(?<=img_)e(?=\d)")
_ANY_CLIP = "/"


class Belonging(NamedTuple):
    """A companion, before it has been read."""

    path: Path
    role: str
    is_mate: bool
    is_shared: bool
    sharers: frozenset[Path] = frozenset()


class _Claim(NamedTuple):
    """One way to read a file's name: as `role` for the clips that answer to `key`."""

    key: str
    role: str
    is_firm: bool = True
    """False where the name may start like the clip's by chance. Such a file is never moved."""


class Households:
    """The clips and stills of one folder with their companions. Each name is looked at once."""

    def __init__(self, folder: Path, list_folder: Callable[[Path], Listing]) -> None:
        self.is_known = True
        """False if the folder, or one of its folders of sidecars, cannot be listed."""
        self._folder, self._list_folder = folder, list_folder
        self._clips: dict[str, set[str]] = defaultdict(set)
        self._others: dict[str, set[str]] = defaultdict(set)
        """Files that are not clips and may have sidecars of their own, by name, and stills and sounds by stem too."""
        self._claimants: dict[str, list[tuple[Path, list[_Claim]]]] = defaultdict(list)
        self._stills: dict[str, set[str]] = defaultdict(set)
        self._recordings: dict[str, set[str]] = defaultdict(set)
        self._shots: dict[str, list[str]] = defaultdict(list)
        """The clips and stills, by the stem that the files of one shot share."""
        listing = self._listed(folder)
        for name in listing.files:
            is_still = is_named_as_still(name)
            is_clip = not is_still and _is_named_as_clip(folder / name)
            if (is_still or is_clip) and _extension_of(name) != "gif":
                self._shots[_shot_of(name)].append(name)
            for key in _keys_of(name) if is_still or is_clip else ():
                (self._clips if is_clip else self._stills)[key].add(name)
            for key in _keys_of(name) if is_named_as_recording(name) else ():
                self._recordings[key].add(name)
            if not is_clip:
                self._add(folder / name, list(_claims_of(folded(name))))
                stem, _, extension = folded(name).rpartition(".")
                for key in (folded(name), stem) if extension in _STILLS | _SOUNDS else (folded(name),):
                    self._others[key].add(name)
        for name in listing.folders:
            if _SIDECAR_FOLDER.fullmatch(folded(name)):
                self._add_sidecar_folder(folder / name)

    def of(self, clip: Path) -> list[Belonging]:
        """The companions of a clip, still or recording of this folder, which need not be there any more."""
        if is_named_as_still(clip.name):
            return [*self._sidecars(clip, _SIDECARS_OF_STILLS, _STILLS | _SUBTITLES), *self._mates_of_still(clip)]
        found = [] if is_named_as_recording(clip.name) else self._of_clip(clip)
        if is_named_as_recording(clip.name) or (found and is_recording_named_as_video(clip)):
            return [*self._sidecars(clip, _SIDECARS_OF_RECORDINGS, _SOUNDS | _DRAWN_PEAKS), *self._clips_beside(clip)]
        return found

    def _of_clip(self, clip: Path) -> list[Belonging]:
        keys = _keys_of(clip.name)
        if len(self._clips[_ANY_CLIP]) > _MOST_CLIPS_OF_A_FILM:
            keys.remove(_ANY_CLIP)
        claimants = {path: claims for key in keys for path, claims in self._claimants.get(key, ()) if path != clip}
        found = []
        for path, claims in sorted(claimants.items()):
            # The closest name wins: `a.b.srt` is for `a.b.mp4` if there is one, and only otherwise for `a.mp4`.
            closest = next(each for each in claims if each.key in keys or self._clips.get(each.key))
            if claim := next((each for each in claims if each.role == closest.role and each.key in keys), None):
                sharers = self._sharers(path, claim, claims) - {clip.name, path.name}
                is_shared = bool(sharers) or not claim.is_firm
                is_mate = _extension_of(path.name) in _STILLS and not is_shared
                found.append(Belonging(path, claim.role, is_mate, is_shared, _known(clip, sharers, claim.is_firm)))
        videos = {each.path for each in found if _is_video_in_disguise(each.path)}
        if videos:
            return [each._replace(is_shared=True, sharers=frozenset()) for each in found if each.path not in videos]
        return found

    @cached_property
    def owners(self) -> dict[Path, list[Path]]:
        """The clips and stills of this folder that each companion belongs with."""
        found = defaultdict(list)
        for name in self.names_of_media:
            for companion in self.of(self._folder / name):
                if not (companion.is_mate and is_named_as_recording(name)):  # a clip does not need its sound's file
                    found[companion.path].append(self._folder / name)
        return dict(found)

    @property
    def names_of_media(self) -> list[str]:
        return sorted(self._owners(_ANY_CLIP))

    def holds_as_media(self, name: str) -> bool:
        return any(name in each[_ANY_CLIP] for each in (self._clips, self._stills, self._recordings))

    def _sharers(self, path: Path, chosen: _Claim, claims: list[_Claim]) -> set[str]:
        """The names of the files that may need a companion, its own among them."""
        if not chosen.is_firm:
            return set()
        found = {name for claim in claims if claim.role == chosen.role for name in self._clips.get(claim.key, ())}
        if _extension_of(path.name) not in _ONLY_FOR_CLIPS | _STILLS | _SOUNDS:
            found |= {name for claim in claims if claim.is_firm for name in self._others.get(claim.key, ())}
        return found

    def _sidecars(self, owner: Path, sidecars: Set[str], unrelated: Set[str]) -> Iterator[Belonging]:
        """Of a still or a recording, by their extensions. One that is of neither set stays where it is."""
        keys = _keys_of(owner.name) - {_ANY_CLIP}
        claimants = {path: claims for key in keys for path, claims in self._claimants.get(key, ())}
        for path, claims in sorted(claimants.items()):
            if (extension := _extension_of(path.name)) in unrelated:
                continue
            closest = next(each for each in claims if each.key in keys or self._owners(each.key) - {path.name})
            alike = [each for each in claims if each.role == closest.role]
            if claim := next((each for each in alike if each.key in keys), None):
                # A drawing, a song or a document of the same name is no sidecar, though the still may be its picture.
                is_firm = claim.is_firm and extension in sidecars
                sharers = {
                    name for each in alike for name in (*self._owners(each.key), *self._others.get(each.key, ()))
                }
                sharers -= {owner.name, path.name}
                yield Belonging(path, claim.role, False, bool(sharers) or not is_firm, _known(owner, sharers, is_firm))

    def _owners(self, key: str) -> set[str]:
        return {name for each in (self._clips, self._stills, self._recordings) for name in each.get(key, ())}

    def _clips_beside(self, recording: Path) -> Iterator[Belonging]:
        """Those whose sound it is, as `a.wav` and `a.de.m4a` are for `a.mp4`."""
        for claim in _claims_of(folded(recording.name)):
            for name in sorted(self._clips.get(claim.key, set()) - {recording.name}) if claim.is_firm else ():
                if not is_recording_named_as_video(clip := recording.with_name(name)):
                    yield Belonging(clip, "." + _extension_of(name), is_mate=True, is_shared=False)

    def _mates_of_still(self, still: Path) -> Iterator[Belonging]:
        """The same picture in another format is a duplicate and no mate, unless just one of the two is raw."""
        for name in self._shots.get(_shot_of(still.name), ()):
            if not is_named_as_still(name) or _form_of(name) != _form_of(still.name):
                role = "e" * _form_of(name)[1] + "." + _extension_of(name)
                yield Belonging(still.with_name(name), role, is_mate=True, is_shared=False)

    def _listed(self, folder: Path) -> Listing:
        listing = self._list_folder(folder)
        self.is_known &= listing.is_known
        return listing

    def _add(self, path: Path, claims: list[_Claim]) -> None:
        for claim in claims:
            self._claimants[claim.key].append((path, claims))

    def _add_sidecar_folder(self, folder: Path) -> None:
        listing = self._listed(folder)
        # With clips of its own, it is a folder like any other, whose files belong to those.
        own = {key for name in listing.files if _is_named_as_clip(folder / name) for key in _keys_of(name)}
        for name in listing.files:
            claims = list(_claims_of(folded(name)))
            if _extension_of(name) in _SUBTITLES and not own:
                claims.append(_Claim(_ANY_CLIP, "/" + folded(name), is_firm=False))
            if not _is_named_as_clip(folder / name) and own.isdisjoint(claim.key for claim in claims):
                self._add(folder / name, claims)
        for stem in listing.folders:
            for name in self._listed(folder / stem).files:
                if _extension_of(name) in _SIDECARS:
                    self._add(folder / stem / name, [_Claim(folded(stem), "/" + folded(name))])


def homes_of(companion: Path) -> list[Path]:
    """The folders whose clips and stills a file could belong with."""
    above = (folder.parent for folder in companion.parents[:2] if _SIDECAR_FOLDER.fullmatch(folded(folder.name)))
    return [companion.parent, *above]


def is_named_as_still(name: str) -> bool:
    return _extension_of(name) in _STILLS and "." in name[1:] and not name.startswith("._")


def is_named_as_recording(name: str) -> bool:
    return _extension_of(name) in SOUND_EXTENSIONS and "." in name[1:] and not name.startswith("._")


def _shot_of(name: str) -> str:
    return _APPLE_EDIT.sub("", folded(name).rpartition(".")[0])


def _form_of(name: str) -> tuple[bool, bool]:
    """Whether a still is named as raw, and as an iPhone's edit."""
    return _extension_of(name) in RAW_EXTENSIONS, bool(_APPLE_EDIT.search(folded(name)))


def _known(owner: Path, sharers: set[str], is_firm: bool) -> frozenset[Path]:
    return frozenset(map(owner.with_name, sharers) if is_firm else ())


def _extension_of(name: str) -> str:
    return name.rpartition(".")[2].lower()


def _is_named_as_clip(path: Path) -> bool:
    name = os.fsencode(path.name)
    return (
        bool(medium_by_name(name, VIDEO_ALONE)) and _extension_of(path.name) not in _SOUNDS and not _may_be_text(path)
    )


def _may_be_text(path: Path) -> bool:
    return has_shared_extension(os.fsencode(path.name)) and is_evidently_not_media(bytes(path))


def _is_video_in_disguise(path: Path) -> bool:
    """A video under another extension is a file of its own, and must never be moved as a companion."""
    extension = _extension_of(path.name)
    is_plain = extension in _SIDECARS or extension in _STILLS or (extension in _SOUNDS and extension != "ogg")
    return (
        not is_plain
        and medium_by_signature(bytes(path), VIDEO_ALONE) is not None
        and not is_evidently_not_media(bytes(path))
    )


def _keys_of(clip: str) -> set[str]:
    """All that a clip answers to. A key with a slash is for Takeout, and can be no file's name."""
    name = folded(clip)
    stem, dot, extension = name.rpartition(".") if "." in name[1:] else (name, "", "")
    plain, counter = _without_counter(stem)
    original = plain.removesuffix("-edited") + dot + extension
    cuts = {original, *(original[:length] for length in _TAKEOUT_CUTS)}
    return {_ANY_CLIP, name, stem, f"{name}/", *(f"{cut}/{counter}" for cut in cuts)}


def _without_counter(name: str) -> tuple[str, str]:
    match = _COUNTED.fullmatch(name)
    return (match[1], match[2] or "") if match else (name, "")


def _claims_of(name: str) -> Iterator[_Claim]:
    """The ways to read a name that is in lower case, the closest first."""
    if name.startswith("._"):  # what macOS keeps of any file on a foreign drive
        return
    extension = _extension_of(name)
    if extension == "json":
        yield _Claim(name.removesuffix(".json"), ".json")
        base, counter = _without_counter(name.removesuffix(".json"))
        clip, _, last = base.rpartition(".")
        yield _Claim(f"{base}/{counter}", ".json")
        if _TAKEOUT_SUFFIX.startswith(last):
            yield _Claim(f"{clip}/{counter}", ".json")
    if "." not in name:
        yield _Claim(name, "", is_firm=False)
    yield from _claims_by_start(name, extension)


def _claims_by_start(name: str, extension: str) -> Iterator[_Claim]:
    is_for_another = False  # as `a.mp4.xmp` is, to `a.mov`
    for index, gap in enumerate(reversed(list(re.finditer(r"(?<=.)[-._ ]", name)))):
        start, rest = name[: gap.start()], name[gap.start() :]
        if gap[0] == ".":
            yield _Claim(start, rest, is_firm=not is_for_another)
            is_for_another |= medium_by_name(os.fsencode(start), VIDEO_ALONE) is not None
        elif extension not in _STILLS or rest.lstrip("-_ ")[:1].isalpha():  # `a-2.jpg` is the next photo
            yield _Claim(start, rest, is_firm=extension in _SUBTITLES and not is_for_another)
        if index == 0 and (sony := _SONY.fullmatch(name)):
            yield _Claim(sony[1], sony[2])
        if index == 0 and (apple := _APPLE_ORIGINAL.fullmatch(name)):
            yield _Claim(apple[1] + apple[2], "o.aae")
