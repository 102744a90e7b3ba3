"""Times, sizes, counts and file names as text."""

import html
import os
import re
from pathlib import PurePath

from PySide6.QtCore import QCoreApplication, QDateTime, QLocale

from provena_desktop.model.spans import Span

translate = QCoreApplication.translate

# Control characters, line breaks, and marks that would reverse the text around them.
_UNSHOWABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def plain(text: str | PurePath) -> str:
    """One line that Qt can show in full. A byte that is not UTF-8 is written as \\xNN."""
    return _UNSHOWABLE.sub(_escape, os.fspath(text))


def _escape(found: re.Match[str]) -> str:
    code = ord(found[0])
    return f"\\x{code - 0xDC00:02x}" if 0xDC80 <= code <= 0xDCFF else ascii(found[0])[1:-1]


def tooltip(*lines: str) -> str:
    """Qt guesses whether a tooltip is markup, so it is always given markup, with the text escaped."""
    return "".join(f"<p style='white-space:pre; margin:0'>{html.escape(plain(line))}</p>" for line in lines if line)


def joined(*parts: str) -> str:
    return " · ".join(part for part in parts if part)


def clock(seconds: float, decimals: int = 0) -> str:
    """1:02:03, or 2:03.50 with two decimals."""
    whole, fraction = divmod(round(abs(seconds) * 10**decimals), 10**decimals)
    minutes, second = divmod(whole, 60)
    hours, minute = divmod(minutes, 60)
    text = f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
    return (
        ("−" if seconds < 0 and (whole or fraction) else "") + text + (f".{fraction:0{decimals}}" if decimals else "")
    )


def stretch(span: Span) -> str:
    return f"{clock(span.start, 1)}–{clock(span.end, 1)}"


def shift(seconds: float) -> str:
    return translate("figures", "{0} s").format(f"{round(seconds, 2) + 0:+g}".replace("-", "−"))


def tenths(seconds: float) -> str:
    """A length to a tenth of a second: 12.3 s, or 1:02.3."""
    return translate("figures", "{0} s").format(f"{seconds:.1f}") if seconds < 60 else clock(seconds, 1)


def duration(seconds: float) -> str:
    if seconds < 90:
        return translate("figures", "{0} s").format(f"{round(seconds, 1 if seconds < 10 else 0):g}")
    if seconds < 90 * 60:
        return translate("figures", "{0} min").format(round(seconds / 60))
    return translate("figures", "{0} h").format(f"{round(seconds / 3600, 1):g}")


def size(count: int) -> str:
    leading = count / 1000 ** ((len(str(count)) - 1) // 3)
    return QLocale().formattedDataSize(count, 1 if leading < 100 else 0, QLocale.DataSizeFormat.DataSizeSIFormat)


def number(count: int) -> str:
    return f"{count:,}".replace(",", QLocale().groupSeparator())


def percent(share: float) -> str:
    return f"{share:.0%}"


def moment(timestamp: float) -> str:
    return QLocale().toString(QDateTime.fromSecsSinceEpoch(int(timestamp)), translate("figures", "d MMM yyyy, HH:mm"))


def files(count: int) -> str:
    return translate("figures", "1 file") if count == 1 else translate("figures", "{0} files").format(number(count))


def groups(count: int) -> str:
    return translate("figures", "1 group") if count == 1 else translate("figures", "{0} groups").format(number(count))
