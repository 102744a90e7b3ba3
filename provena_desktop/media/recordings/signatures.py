"""The names that recordings have, and the bytes that they start with."""

import re

EXTENSIONS = frozenset(b"aac aif aifc aiff ape bwf caf flac m4a m4b mka mp2 mp3 oga ogg opus w64 wav wma wv".split())

_STARTS = (
    rb"ID3[\x02-\x04]",
    rb"fLaC",
    rb"(?:RIFF|RF64|BW64).{4}WAVE",
    rb"FORM.{4}AIF[FC]",
    rb".{4}ftypM4[AB] ",
    rb"OggS.{24}(?:\x01vorbis|OpusHead|\x7fFLAC)",
    rb"caff\0\x01",
)
SIGNATURE = re.compile(b"|".join(_STARTS), re.DOTALL)
