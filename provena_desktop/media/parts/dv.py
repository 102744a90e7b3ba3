"""What a DV camera writes into each frame of a tape: the date, the timecode, its settings and captions."""

from collections.abc import Iterator
from datetime import datetime

from provena_desktop.model.parts import CAPTURE_TIME, TIMECODE, Part
from provena_desktop.model.rules.tag_parts import named_parts

CAPTIONS_PACK, SETTINGS_PACKS = 0x65, (0x70, 0x71)
_TIMECODE, _DATE, _TIME, _SOUND_DATE, _SOUND_TIME = 0x13, 0x62, 0x63, 0x52, 0x53
_BLOCK, _SEQUENCE, _SEQUENCES = 80, 12_000, 10
# Where a sequence has its packs of five bytes: in two blocks of subcode, three of picture notes and nine of sound.
_PLACES = [block * _BLOCK + 6 + 8 * pack for block in (1, 2) for pack in range(6)]
_PLACES += [block * _BLOCK + 3 + 5 * pack for block in (3, 4, 5) for pack in range(15)]
_PLACES += [(6 + 16 * block) * _BLOCK + 3 for block in range(9)]
# Seconds by which the clock may move on between two frames of one take. Higher values overlook a short pause.
_TICK = 2
_UNSET_YEAR = 70  # FFmpeg counts from 1970 when it is told no date


def read_packs(frame: bytes) -> dict[int, bytes]:
    """The first pack of each type that is not blank."""
    packs: dict[int, bytes] = {}
    for start in range(0, min(len(frame) // _SEQUENCE, _SEQUENCES) * _SEQUENCE, _SEQUENCE):
        for at in _PLACES:
            code = frame[start + at]
            if code != 0xFF and code not in packs and (pack := frame[start + at + 1 : start + at + 5]).strip(b"\xff"):
                packs[code] = pack
    return packs


class Tape:
    """Is given the packs of each frame in turn."""

    def __init__(self) -> None:
        self._first = self._timecode = ""
        self._last: datetime | None = None

    def add(self, packs: dict[int, bytes]) -> str:
        """Returns the date if a later take starts at this frame."""
        self._timecode = self._timecode or timecode(packs.get(_TIMECODE, b""))
        for date, time in ((_DATE, _TIME), (_SOUND_DATE, _SOUND_TIME)):
            if text := _date(packs.get(date, b""), packs.get(time, b"")):
                last, self._last = self._last, datetime.fromisoformat(text)
                self._first = self._first or text
                return text if last and not 0 <= (self._last - last).total_seconds() <= _TICK else ""
        return ""

    @property
    def has_date(self) -> bool:
        return bool(self._first)

    def parts(self) -> Iterator[Part]:
        yield from named_parts(CAPTURE_TIME, self._first)
        yield from named_parts(TIMECODE, self._timecode)


def timecode(pack: bytes) -> str:
    """An SMPTE timecode, whose four bytes start with the frames. It is empty if they are not one."""
    if not (numbers := _decimals(pack, (0x3F, 0x7F, 0x7F, 0x3F))):
        return ""
    frames, seconds, minutes, hours = numbers
    return f"{hours:02}:{minutes:02}:{seconds:02}{';' if pack[0] & 0x40 else ':'}{frames:02}"


def _date(date: bytes, time: bytes) -> str:
    if not (numbers := _decimals(date[1:], (0x3F, 0x1F, 0xFF))) or numbers[2] == _UNSET_YEAR:
        return ""
    day, month, year = numbers
    clock = _decimals(time[1:], (0x7F, 0x7F, 0x3F))
    seconds, minutes, hours = clock or (0, 0, 0)
    try:
        moment = datetime(year + (1900 if year > _UNSET_YEAR else 2000), month, day, hours, minutes, seconds)
    except ValueError:
        return ""
    return (moment if clock else moment.date()).isoformat()


def _decimals(pack: bytes, masks: tuple[int, ...]) -> list[int]:
    """Numbers with a decimal digit in each half of a byte, or none if any is not such."""
    digits = [f"{byte & mask:x}" for byte, mask in zip(pack, masks, strict=False)]
    return list(map(int, digits)) if len(digits) == len(masks) and "".join(digits).isdigit() else []
