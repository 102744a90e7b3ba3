"""What the boxes of an MP4 or QuickTime file hold besides the tracks that FFmpeg shows."""

import struct
from collections.abc import Iterator
from itertools import dropwhile, islice

from provena_desktop.media.parts.boxes import Box, boxes
from provena_desktop.media.parts.mp4_tags import keyed_data, user_data
from provena_desktop.media.parts.picture import AMBIENT_LIGHT, COLOUR_PROFILE, DISPLAY, LIGHT_LEVELS, dolby_vision
from provena_desktop.media.parts.raw import MOST_PARTS, SMALL, TRAILER, Range, RawFile, unknown_name
from provena_desktop.model.messages import Message
from provena_desktop.model.parts import PROJECTION, Part, PartKind
from provena_desktop.model.rules.tag_parts import STEREO

# For each box that holds others: those in it that hold others again, and those that only lay out the tracks.
_LAYOUT = {
    "": ("moov moof", "ftyp styp sidx ssix mfra pdin"),
    "moov": ("trak mvex", "mvhd iods"),
    "mvex": ("", "mehd trex trep"),
    "moof": ("traf", "mfhd"),
    "traf": ("", "tfhd tfdt trun sbgp sgpd sdtp subs"),
    "trak": ("mdia edts", "tkhd tref tapt load"),
    "edts": ("", "elst"),
    "mdia": ("minf", "mdhd hdlr"),
    "minf": ("stbl", "vmhd smhd hmhd nmhd sthd gmhd hdlr dinf"),
    "stbl": ("", "stts ctts cslg stss stps stsc stsz stz2 stco co64 sdtp sbgp sgpd subs"),
}
# In a track's description: how to decode it, which is judged with its pictures or its sound.
_DECODING = (
    "avcC hvcC vvcC av1C vpcC apvC d263 dvc1 esds glbl colr pasp clap fiel btrt chrm ACLR APRG ARES "
    "wave chan chnl srat pcmC dac3 dec3 dOps dfLa dmlp ddts damr alac wfex"
)
_NAMED = {"sv3d": PROJECTION, "st3d": STEREO, "mdcv": DISPLAY, "SmDm": DISPLAY, "clli": LIGHT_LEVELS}
_NAMED |= {"CoLL": LIGHT_LEVELS, "amve": AMBIENT_LIGHT, "vexu": Message("spatial video")}
_NAMED |= {"SA3D": Message("spatial sound"), "gama": Message("gamma")}
_XMP_IDS = ("be7acfcb97a942e89c71999491e3afac", "ffcc8263f8554a938814587a02521fdd")  # the second is for 360° video
_USUAL_RATE = 1 << 16
_KINDS = {b"vide": PartKind.PICTURE, b"soun": PartKind.SOUND}
_KINDS |= dict.fromkeys((b"sbtl", b"subt", b"text"), PartKind.SUBTITLES)


def _has_unplayed_edits(table: bytes) -> bool:
    """Whether an edit list asks for what FFmpeg does not play: another rate, or an empty edit after the start."""
    entry = struct.Struct(">Qqi" if table[:1] == b"\1" else ">Iii")
    count = min(int.from_bytes(table[4:8]), max(len(table) - 8, 0) // entry.size)
    edits = dropwhile(lambda edit: edit[1] == -1, entry.iter_unpack(table[8 : 8 + count * entry.size]))
    return any(ticks and (start == -1 or rate != _USUAL_RATE) for ticks, start, rate in edits)


class Mp4:
    """One walk through the boxes."""

    def __init__(self, raw: RawFile) -> None:
        self._raw = raw
        self.media: list[Range] = []
        """Where the tracks' packets should lie."""
        self.hint_tracks: set[int] = set()
        self.chapter_tracks: set[int] = set()
        self.kinds: dict[int, PartKind] = {}
        """Of each track."""
        self.unspoken: set[int] = set()
        """Tracks whose language was left at zero, which FFmpeg reads as English."""
        self.has_alpha = False
        self._has_movie = False
        self.parts = list(islice(self._walk(Box("", 0, raw.size), None), MOST_PARTS))

    def _walk(self, parent: Box, track: PartKind | None) -> Iterator[Part]:
        raw = self._raw
        nested, layout = (codes.split() for codes in _LAYOUT[parent.code])
        for box in boxes(raw, parent.start, parent.end):
            if box.code == "moov" and self._has_movie:  # FFmpeg skips a second movie
                yield raw.unknown(TRAILER, (box.start, box.end))
            elif box.code == "moof" and not raw.in_full:  # a long file has thousands
                return
            elif box.code in nested:
                self._has_movie |= box.code == "moov"
                yield from self._walk(box, self._note_track(box) if box.code == "trak" else track)
            elif box.code == "mdat":
                raw.on_progress()
                self.media.append((box.start, box.end))
            elif box.code == "udta":
                yield from user_data(raw, box, track)
            elif box.code == "meta":
                yield from keyed_data(raw, box, track)
            elif box.code == "stsd":
                yield from self._descriptions(box, track)
            elif box.code == "elst" and _has_unplayed_edits(raw.read(box.start, min(box.end, box.start + SMALL))):
                yield raw.unknown(Message("pauses or changes of speed in an edit list"), (box.start, box.end))
            elif box.code in ("free", "skip", "wide"):
                yield from raw.padding(box.start, box.end)
            elif box.code == "uuid" and raw.read(box.start, box.start + 16).hex() in _XMP_IDS:
                yield from raw.xmp(box.start + 16, box.end)
            elif not box.code:
                yield from raw.unless_blank(unknown_name(parent.code) if parent.code else TRAILER, box.start, box.end)
            elif box.code not in layout:
                yield raw.unknown(unknown_name(box.code), (box.start, box.end))

    def _find(self, box: Box, *path: str) -> bytes:
        """The first bytes of the box at the end of a path, if there is one."""
        if not path:
            return self._raw.read(box.start, min(box.end, box.start + 64))
        found = (child for child in boxes(self._raw, box.start, box.end) if child.code == path[0])
        return next((self._find(child, *path[1:]) for child in found), b"")

    def _note_track(self, track: Box) -> PartKind:
        header, media = self._find(track, "tkhd"), self._find(track, "mdia", "mdhd")
        number = int.from_bytes(header[20:24] if header[:1] == b"\1" else header[12:16])
        if (media[32:34] if media[:1] == b"\1" else media[20:22]) == bytes(2):
            self.unspoken.add(number)
        chapters = self._find(track, "tref", "chap")
        self.chapter_tracks.update(int.from_bytes(chapters[at : at + 4]) for at in range(0, len(chapters), 4))
        handler = self._find(track, "mdia", "hdlr")[8:12]
        if handler == b"hint":
            self.hint_tracks.add(number)
        self.kinds[number] = _KINDS.get(handler, PartKind.DATA)
        return self.kinds[number]

    def _descriptions(self, parent: Box, track: PartKind | None) -> Iterator[Part]:
        raw = self._raw
        if track not in (PartKind.PICTURE, PartKind.SOUND):
            return
        for entry in boxes(raw, parent.start + 8, parent.end):
            version = int.from_bytes(raw.read(entry.start + 8, entry.start + 10))
            fixed = 78 if track == PartKind.PICTURE else {1: 44, 2: 64}.get(version, 28)
            for box in boxes(raw, entry.start + fixed, entry.end):
                if box.code == "almo":
                    self.has_alpha = True
                elif box.code in ("dvcC", "dvvC", "dvwC"):
                    yield dolby_vision(raw.read(box.start, box.start + 5))
                elif box.code == "colr" and raw.read(box.start, box.start + 4) in (b"prof", b"rICC"):
                    yield raw.unknown(COLOUR_PROFILE, (box.start + 4, box.end), kind=PartKind.TAG)
                elif box.code in _DECODING.split() or raw.is_blank(box.start, box.end):
                    continue
                elif box.code in _NAMED:
                    yield raw.unknown(_NAMED[box.code], (box.start, box.end), kind=PartKind.TAG)
                else:
                    yield raw.unknown(unknown_name(box.code), (box.start, box.end))
