"""The names that recordings have, and the bytes that they start with."""

import re

EXTENSIONS = frozenset(
    b"aac aif aifc aiff amr ape bwf caf flac m4a m4b m4r mka mp2 mp3 oga ogg opus spx w64 wav weba wma wv".split()
)
VIDEO_EXTENSIONS = frozenset(b"3g2 3gp 3gpp asf mkv mov mp4 ogg webm".split())
"""Those of video that a recording may have too. Only the file's own list of tracks tells which it is."""

_STARTS = (
    rb"ID3[\x02-\x04]",
    rb"\xff[\xe2\xe3\xf2\xf3\xfa\xfb][\x10-\xeb]",  # an MP3 with no tag
    rb"fLaC",
    rb"(?:RIFF|RF64|BW64).{4}WAVE|riff\x2e\x91\xcf\x11",
    rb"FORM.{4}AIF[FC]",
    rb".{4}ftypM4[AB] ",
    rb"OggS.{24}(?:\x01vorbis|OpusHead|\x7fFLAC|Speex )",
    rb"caff\0\x01|wvpk|MAC [\x80-\xff]\x0f|#!AMR",
)
SIGNATURE = re.compile(b"|".join(_STARTS), re.DOTALL)
