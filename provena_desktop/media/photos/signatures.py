"""The names that photos have, and the bytes that they start with."""

import re

RAW_EXTENSIONS = frozenset(
    b"3fr arw cr2 cr3 crw dng erf fff iiq k25 kdc mef mos mrw nef nrw orf pef raf rw2 rwl sr2 srf srw x3f".split()
)
EXTENSIONS = RAW_EXTENSIONS | frozenset(
    b"avif bmp heic heif hif jfif jpe jpeg jpg jxl mpo png psb psd tif tiff webp".split()
)

_STARTS = {
    "jpeg": rb"\xff\xd8\xff",
    "png": rb"\x89PNG\r\n\x1a\n",
    "webp": rb"RIFF.{4}WEBP",
    "heif": rb".{4}ftyp(?:hei[cxms]|hev[cxms]|mif[12]|msf1|avi[fs])",
    "jxl": rb"\xff\x0a|\0\0\0\x0cJXL \r\n\x87\n",
    "raw": rb"II\*\0.{4}(?:CR\x02|IIII)|IIR[OS]|MMOR|IIU\0|FUJIFILMCCD-RAW|.{4}ftypcrx |\0MRM|FOVb|II.{4}HEAPCCDR",
    "tiff": rb"II[*+]\0|MM\0[*+]",  # most raw files start so too
    "psd": rb"8BPS\0[\x01\x02]",
    "bmp": rb"BM.{12}[\x0c\x28\x34\x38\x40\x6c\x7c]\0\0\0",
}
SIGNATURE = re.compile(b"|".join(_STARTS.values()), re.DOTALL)
"""It leaves out GIF, which can be decoded as a photo, but may as well be a video."""

HEAD = 32
"""The bytes that `format_of` needs."""
_FORMATS = re.compile(
    b"|".join(b"(?P<%b>%b)" % (name.encode(), start) for name, start in (_STARTS | {"gif": b"GIF8[79]a"}).items()),
    re.DOTALL,
)


def format_of(head: bytes) -> str:
    """The name of the format that starts with these bytes, or nothing."""
    found = _FORMATS.match(head)
    return str(found.lastgroup) if found else ""
