"""The parts that travel in the packets of the pictures, which a remux keeps and a re-encode mostly does not."""

import hashlib
from collections import Counter
from collections.abc import Iterator

from provena_desktop.media.parts.dv import CAPTIONS_PACK, SETTINGS_PACKS, Tape, read_packs
from provena_desktop.media.parts.user_data import CAMERA_NOTES, CAPTIONS, Record, UserData
from provena_desktop.model.messages import Message
from provena_desktop.model.parts import Part, PartKind

_LATER_TAKES = Message("dates of later takes")


class Carried:
    """Is given each packet of a picture track."""

    def __init__(self, codec: str, header: bytes) -> None:
        self.tape = Tape() if codec == "dvvideo" else None
        self._user_data = UserData(codec, header)
        self._sums: Counter[str] = Counter()  # of digests, as each encoder has its own order of frames
        self._sizes: Counter[str] = Counter()

    def add(self, packet: bytes) -> None:
        for name, data in _on_tape(self.tape, packet) if self.tape else self._user_data.records(packet):
            self._sums[name] += int.from_bytes(hashlib.sha256(data).digest())
            self._sizes[name] += len(data)

    def parts(self) -> Iterator[Part]:
        for name, total in sorted(self._sums.items()):
            kind = PartKind.SUBTITLES if name == CAPTIONS else PartKind.TAG
            yield Part(kind, name, Message("{0} bytes", self._sizes[name]), content=f"{total:x}", is_carried=True)
        for part in self.tape.parts() if self.tape else ():
            yield part._replace(is_carried=True)


def _on_tape(tape: Tape, frame: bytes) -> Iterator[Record]:
    packs = read_packs(frame)
    if date := tape.add(packs):
        yield _LATER_TAKES, date.encode()
    if (captions := packs.get(CAPTIONS_PACK, b"")).strip(b"\0\x80\xff"):
        yield CAPTIONS, captions
    yield from ((CAMERA_NOTES, packs[code]) for code in SETTINGS_PACKS if code in packs)
