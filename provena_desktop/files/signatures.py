"""Telling a video file by its first bytes, whatever it is called."""

import os
import re
import stat

_HEAD = 1024
_VIDEO = re.compile(
    # MP4 and QuickTime, but not the brands of stills and of sound
    rb".{4}(ftyp(?!hei|hev|mif1|msf1|avi[fs]|crx |M4[ABP] )|moov|mdat|wide)"
    rb"|\x1a\x45\xdf\xa3"  # Matroska and WebM
    rb"|RIFF.{4}(AVI|CDXA)"
    rb"|\x30\x26\xb2\x75\x8e\x66\xcf\x11"  # ASF
    rb"|\x06\x0e\x2b\x34\x02\x05\x01\x01"  # MXF
    rb"|\x00\x00\x01[\xba\xb3]"  # an MPEG program stream, or its bare pictures
    rb"|(G.{187}){5}|(.{4}G.{187}){5}"  # an MPEG transport stream, and the same from a camera or a disc
    rb"|\x1f\x07\x00[\x3f\xbf]"  # DV
    rb"|OggS.*\x80theora|FLV\x01|\.RMF|DHAV|YUV4MPEG2",
    re.DOTALL,
)


def starts_like_video(path: bytes) -> bool:
    try:
        if not stat.S_ISREG(os.stat(path).st_mode):  # noqa: PTH116 (opening a pipe would wait for ever)
            return False
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123
            return bool(_VIDEO.match(file.read(_HEAD)))
    except OSError:
        return False
