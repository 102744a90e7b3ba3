"""The names that video files have, and the bytes that they start with."""

import re

EXTENSIONS = frozenset(
    b"3g2 3gp 3gpp 264 265 amv ari arx asf av1 avi bik braw cine crm dav dif divx dv dvr-ms f4v flc fli flv gif gxf "
    b"h264 h265 hevc insv ivf lrf lrv m1v m2p m2t m2ts m2v m4v mjpeg mjpg mkv mlv mod mov mp2v mp4 mpe mpeg mpg mpv "
    b"mts mxf nev nsv nut nuv ogg ogm ogv qt r3d rm rmvb tod trp ts vob vro webm wmv wtv xvid y4m 360".split()
)
SIGNATURE = re.compile(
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

SHARED_EXTENSIONS = frozenset(
    b"264 265 360 ari arx crm dav dif flc fli lrf mlv mod mpv mts nut qt rm tod trp ts".split()
)
"""Those of `EXTENSIONS` that source code, music, books and numbered files have too."""

_OTHER_FORMAT = re.compile(
    rb"\x7fELF|\x1f\x8b\x08|PK\x03\x04|%PDF-|MZ.{62,1024}PE\0\0"  # programs, archives and documents
    rb"|L\0R\0F\0\0\0"  # an electronic book
    rb"|.{1080}(M[.!]K[.!]|FLT[48]|[2-9]CHN|[1-3]\dCH)|Extended Module: |IMPM"  # a tracker's music
    rb"|(\xff\xfe|\xfe\xff\0)([\t-\r -~]\0){4}",  # text in UTF-16
    re.DOTALL,
)
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1f]")


def shows_other_format(head: bytes) -> bool:
    """Whether a file's first bytes are text, or of a known format that is not video. Mere damage is neither."""
    if head and not _CONTROL.search(head):
        # Erased flash memory reads as 0xff, which is no control character, and no text either.
        letters = head.decode(errors="replace")
        return letters.count("\ufffd") * 2 < len(letters)
    return bool(_OTHER_FORMAT.match(head)) and not SIGNATURE.match(head)
