"""Tags and chunks for recordings, built byte by byte, and a small file of each format that has them."""

import base64
import struct

from provena_desktop.demo.sounds import RATE, music
from provena_desktop.media.recordings.writer import write_recording

COVER = b"\x89PNG\r\n\x1a\n" + bytes(range(256))
TAGS = {"title": "Für Elise", "artist": "Trio", "album": "Evenings", "track": "3/12", "date": "2011", "genre": "Jazz"}


def seven_bit(number):
    return bytes(number >> shift & 0x7F for shift in (21, 14, 7, 0))


def frame(code, body, version=4):
    if version == 2:
        return code + len(body).to_bytes(3) + body
    return code + (seven_bit(len(body)) if version == 4 else len(body).to_bytes(4)) + bytes(2) + body


def id3(*frames, version=4, padding=bytes(20)):
    body = b"".join(frame(*each, version) for each in frames) + padding
    return b"ID3" + bytes([version, 0, 0]) + seven_bit(len(body)) + body


def id3v1(title, track=0, genre=255):
    return b"TAG" + title[:30].ljust(30, b"\0") + bytes(93) + bytes([track, genre])


def ape(**items):
    body = b"".join(struct.pack("<II", len(value), 0) + key.encode() + b"\0" + value for key, value in items.items())
    return body + b"APETAGEX" + struct.pack("<IIII8x", 2000, len(body) + 32, len(items), 0)


def retagged(mp3, before=b"", after=b""):
    """An MP3's bytes, with other tags."""
    return before + mp3[10 + int("".join(f"{byte:07b}" for byte in mp3[6:10]), 2) if mp3[:3] == b"ID3" else 0 :] + after


def with_chunk(wav, code, body):
    order = "big" if wav.startswith(b"FORM") else "little"
    data = wav + code + len(body).to_bytes(4, order) + body + bytes(len(body) % 2)
    return data[:4] + (len(data) - 8).to_bytes(4, order) + data[8:]


def with_block(flac, kind, body):
    """After the first block, which describes the stream."""
    return flac[:42] + bytes([kind]) + len(body).to_bytes(3) + body + flac[42:]


def picture_block(picture=COVER):
    return struct.pack(">II9sI16xI", 3, 9, b"image/png", 0, len(picture)) + picture


def broadcast(description):
    return description.ljust(256, b"\0") + b"Recorder".ljust(64, b"\0") + b"2024-06-0110:15:00" + bytes(264)


def every_format(folder, seconds):
    """The same music in each, by name."""
    suffixes = "mp3", "flac", "wav", "aiff", "m4a", "opus", "mka", "wma", "caf", "w64", "aac", "wv"
    cover = {"metadata_block_picture": base64.b64encode(picture_block()).decode()}
    files = {}
    for suffix in suffixes:
        write_recording(
            path := folder / f"a.{suffix}", music(1, seconds), RATE, tags=TAGS | cover if suffix == "opus" else TAGS
        )
        files[suffix] = path.read_bytes()
    chapter = b"one\0" + bytes(16) + frame(b"TIT2", b"\3Opening")
    tag = id3(
        (b"TIT2", b"\1" + "Für Elise".encode("utf-16")), (b"APIC", b"\0image/png\0\3\0" + COVER), (b"CHAP", chapter)
    )
    files["mp3"] = retagged(files["mp3"], tag, ape(Artist=b"Trio") + id3v1(b"Elise", 3, 8))
    files["flac"] = with_block(files["flac"], 6, picture_block())
    files["wav"] = with_chunk(with_chunk(files["wav"], b"bext", broadcast(b"Scene 4")), b"id3 ", tag)
    files["aiff"] = with_chunk(files["aiff"], b"ID3 ", tag)
    return {f"a.{suffix}": data for suffix, data in files.items()}
