"""Dates and places as tags spell them, and when one says as much as another."""

import re
from datetime import UTC, datetime, timedelta

_DATE = re.compile(
    r"(\d{4})(?:[-:/]?(\d\d)(?:[-:/]?(\d\d)"
    r"(?:[T ](\d\d):?(\d\d)(?::?(\d\d)(?:[.,]\d+)?)? ?(Z|UTC|[-+]\d\d:?\d\d)?)?)?)?"
)
_PLACE = re.compile(r"([-+]\d{1,2}(?:\.\d*)?)([-+]\d{1,3}(?:\.\d*)?)([-+]\d{1,6}(?:\.\d*)?)?(?:CRS[\w:]*)?/?")
# What a clock that was never set says, in MP4, in MP4 read with the wrong epoch, in Unix and in Matroska.
_EPOCHS = ("0000", "1904-01-01T00:00:00", "2036-01-01T00:00:00", "1970-01-01T00:00:00", "2001-01-01T00:00:00")
_DAY_LENGTH = len("2000-01-01")
_WIDEST_ZONE = timedelta(hours=14)
# How far apart two spellings of one place may be. FFmpeg rounds to four decimals; more would hide a corrected place.
_SAME_DEGREES = 0.00007
_SAME_METRES = 0.6


def iso_date(text: str) -> str | None:
    """A date in ISO 8601, as fine as it was given. It is empty for an unset clock, and None if it is no date."""
    if not (found := _DATE.fullmatch(text)):
        try:
            return iso_date(datetime.strptime(text, "%a %b %d %H:%M:%S %Y").isoformat())  # as in AVI
        except ValueError:
            return None
    year, month, day, hour, minute, second, zone = found.groups()
    date = "-".join(filter(None, (year, month, day)))
    if hour:
        offset = "" if not zone else "+00:00" if zone in ("Z", "UTC") else f"{zone[:3]}:{zone[-2:]}"
        date += f"T{hour}:{minute}:{second or '00'}{offset}"
    if date.startswith(_EPOCHS):
        return ""
    try:
        datetime.fromisoformat(date if day else f"{year}-{month or '01'}-01")
    except ValueError:
        return None
    return date if "1800" < year < "3000" else None


def is_no_later(kept: str, dropped: str) -> bool:
    """Whether one `iso_date` is shown to be the same as another or earlier. A bare year does not stand for a day."""
    if len(dropped) <= _DAY_LENGTH:
        return len(kept) >= len(dropped) and kept[: len(dropped)] <= dropped
    if len(kept) <= _DAY_LENGTH:
        return False
    ours, theirs = datetime.fromisoformat(kept), datetime.fromisoformat(dropped)
    if (ours.tzinfo is None) == (theirs.tzinfo is None):
        return ours <= theirs
    if ours.replace(tzinfo=None) == theirs.replace(tzinfo=None):
        return True
    ours, theirs = (each.replace(tzinfo=each.tzinfo or UTC) for each in (ours, theirs))
    return ours == theirs or ours + _WIDEST_ZONE <= theirs


def coordinates(text: str) -> tuple[float, float, float] | None:
    """Degrees north and east, and metres up, of a place in the decimal form of ISO 6709."""
    found = _PLACE.fullmatch(text)
    return (float(found[1]), float(found[2]), float(found[3] or 0)) if found else None


def iso_place(north: float, east: float, height: float) -> str:
    return f"{north:+010.6f}{east:+011.6f}{f'{height:+.3f}' if height else ''}/"


def is_same_place(kept: str, dropped: str) -> bool:
    """Whether one place says all that another does, which includes its height if it has one."""
    ours, theirs = coordinates(kept), coordinates(dropped)
    if ours is None or theirs is None:
        return kept == dropped
    is_near = max(abs(ours[0] - theirs[0]), abs(ours[1] - theirs[1])) <= _SAME_DEGREES
    return is_near and (not theirs[2] or abs(ours[2] - theirs[2]) <= _SAME_METRES)
