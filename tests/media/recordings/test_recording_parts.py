"""What a recording's file holds besides its sound, and which files are recordings."""

import base64
import random
from contextlib import suppress

import pytest
from benchmarks.corruptions import corrupted
from clips import make_clip
from recording_tags import (
    COVER,
    TAGS,
    ape,
    broadcast,
    every_format,
    frame,
    id3,
    id3v1,
    picture_block,
    retagged,
    with_block,
    with_chunk,
)
from recordings import make_recording, music

from provena_desktop.kinds import medium_for
from provena_desktop.media.recordings.parts import list_parts
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.rules.missing_parts import missing_parts

SOUND = music(1, 0.3)
OLD_DATE = (b"TYER", b"\x002011"), (b"TDAT", b"\x002709")


@pytest.fixture(scope="module")
def bare(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bare")
    suffixes = "mp3", "flac", "wav", "aiff", "m4a", "opus", "mka", "wma", "caf", "w64", "aac"
    return {suffix: make_recording(folder / f"a.{suffix}", SOUND).read_bytes() for suffix in suffixes}


@pytest.fixture
def parts(tmp_path):
    def listed(data, in_full=True):
        (tmp_path / "file").write_bytes(data)
        return list_parts(tmp_path / "file", in_full, lambda: None)

    return listed


@pytest.fixture
def tagged(tmp_path, parts):
    return lambda suffix, tags: parts(make_recording(tmp_path / f"a.{suffix}", SOUND, tags=tags).read_bytes())


def own(dropped, *keepers):
    return {str(part.name) for part in missing_parts(dropped, keepers)}


def test_a_file_with_no_tags_holds_nothing_but_its_sound(bare, parts):
    assert {suffix: own(parts(data)) for suffix, data in bare.items()} == {suffix: set() for suffix in bare}


@pytest.mark.parametrize("suffix", ["mp3", "m4a", "opus", "mka", "wma", "wav", "caf"])
def test_tags_mean_the_same_in_every_format(suffix, tagged):
    ours, flac = tagged(suffix, TAGS), tagged("flac", TAGS)
    assert own(ours, flac) == own(flac, ours) == set()
    assert own(ours, tagged("flac", TAGS | {"artist": "Duo", "track": "4/12"})) == {"artist", "track"}


@pytest.mark.parametrize(
    ("version", "frames"),
    [
        (2, [(b"TT2", b"\0F\xfcr Elise"), (b"TCO", b"\0(8)"), (b"TYE", b"\x002011"), (b"TDA", b"\x002709")]),
        (3, [(b"TIT2", b"\1" + "Für Elise".encode("utf-16")), (b"TCON", b"\x008"), *OLD_DATE]),
        (4, [(b"TIT2", b"\2" + "Für Elise".encode("utf-16-be")), (b"TCON", b"\3Jazz\0"), (b"TDRC", b"\x032011-09-27")]),
    ],
)
def test_each_version_of_id3_says_the_same(version, frames, bare, parts, tagged):
    ours = parts(retagged(bare["mp3"], id3(*frames, version=version)))
    flac = tagged("flac", {"title": "Für Elise", "genre": "Jazz", "date": "2011-09-27"})
    assert own(ours, flac) == own(flac, ours) == set()


def test_cover_art_lyrics_and_chapters_are_known_in_another_format(bare, parts, tagged):
    chapter = b"c\0" + (100).to_bytes(4) + bytes(12) + frame(b"TIT2", b"\3Opening")
    tag = id3((b"APIC", b"\0image/png\0\3\0" + COVER), (b"USLT", b"\3eng\0La\r\nla"), (b"CHAP", chapter))
    mp3 = parts(retagged(bare["mp3"], tag))
    tags = {"lyrics": "La\nla", "CHAPTER001": "00:00:00.100", "CHAPTER001NAME": "Opening"}
    opus = tagged("opus", tags | {"metadata_block_picture": base64.b64encode(picture_block()).decode()})
    assert own(mp3) == {"cover art", "lyrics", "chapters"}
    assert own(mp3, opus) == own(opus, mp3) == set()
    assert own(mp3, parts(with_block(bare["flac"], 6, picture_block(COVER[:-1])))) == own(mp3)


def test_a_short_old_tag_adds_nothing_to_a_fuller_one(bare, parts, tagged):
    title = "A title that is far longer than thirty letters"
    tag = id3((b"TIT2", b"\0" + title.encode()))
    keeper = tagged("flac", {"title": title})
    assert own(parts(retagged(bare["mp3"], tag, id3v1(title.encode()))), keeper) == set()
    assert own(parts(retagged(bare["mp3"], tag, id3v1(b"A title", 7))), keeper) == {"title", "track"}


NOTE = b"Grandmother's voice, from the tape of 1974. " * 3
ONE_TRACK = bytes(395) + b"\2" + bytes(35) + b"\1" + bytes(48)
HIDING_PLACES = {
    "a second value": ("mp3", lambda data: retagged(data, id3((b"TPE1", b"\3\0Trio"))), "artist"),
    "a second tag": ("mp3", lambda data: retagged(data, id3() + id3((b"TXXX", b"\3note\0x"))), "note"),
    "a DJ's cue points": ("mp3", lambda data: retagged(data, id3((b"GEOB", NOTE))), "a program's own data"),
    "an unknown frame": ("mp3", lambda data: retagged(data, id3((b"XYZ1", NOTE))), "unknown data (XYZ1)"),
    "a tag's padding": ("mp3", lambda data: retagged(data, id3(padding=bytes(9) + NOTE)), "a tag that cannot be read"),
    "an APE tag": ("mp3", lambda data: data + ape(Note=NOTE) + id3v1(b""), "note"),
    "after an MP3": ("mp3", lambda data: data + NOTE, "data among the sound"),
    "after AAC": ("aac", lambda data: data + NOTE, "data among the sound"),
    "after a FLAC": ("flac", lambda data: data + NOTE, "data after the end"),
    "before a FLAC": ("flac", lambda data: id3((b"TPE1", b"\3Trio")) + data, "artist"),
    "a cue sheet": ("flac", lambda data: with_block(data, 5, ONE_TRACK), "cue sheet"),
    "a program's block": ("flac", lambda data: with_block(data, 2, b"riff" + NOTE), "unknown data (riff)"),
    "a FLAC's padding": ("flac", lambda data: with_block(data, 1, NOTE), "data in padding"),
    "cue points": ("wav", lambda data: with_chunk(data, b"cue ", b"\1" + bytes(27)), "cue points"),
    "their labels": ("wav", lambda data: with_chunk(data, b"LIST", b"adtl" + NOTE), "cue points"),
    "a loop": ("wav", lambda data: with_chunk(data, b"smpl", b"\1" * 60), "loops and sampler settings"),
    "iXML": ("wav", lambda data: with_chunk(data, b"iXML", NOTE), "recorder's notes (iXML)"),
    "after a WAV": ("wav", lambda data: data + NOTE, "data after the end"),
    "markers": ("aiff", lambda data: with_chunk(data, b"MARK", bytes(2) + NOTE), "cue points"),
    "after an M4A": ("m4a", lambda data: data + NOTE, "data after the end"),
    "a chained Ogg": ("opus", lambda data: data + data, "unknown data in the container"),
    "after Matroska": ("mka", lambda data: data + NOTE, "data after the end"),
    "after a WMA": ("wma", lambda data: data + NOTE, "unknown data in the container"),
}


@pytest.mark.parametrize("place", HIDING_PLACES)
def test_nothing_hides_in_a_file(place, bare, parts):
    suffix, change, name = HIDING_PLACES[place]
    changed = parts(change(bare[suffix]))
    assert own(changed, parts(bare[suffix])) == {name}
    assert own(changed, changed) == set()


def test_broadcast_data_is_more_than_the_tags_that_a_copy_makes_of_it(bare, parts, tagged):
    wav = parts(with_chunk(bare["wav"], b"bext", broadcast(b"Scene 4")))
    copy = tagged("flac", {"comment": "Scene 4", "encoded_by": "Recorder", "date": "2024-06-01"})
    assert wav.taken == "2024-06-01T10:15:00"
    assert own(copy, wav) == set()
    assert "broadcast data (bext)" in own(wav, copy)


def test_a_format_that_cannot_be_listed_counts_by_its_bytes(tagged):
    assert own(tagged("wv", {}), tagged("flac", {})) == {"data of a format whose parts cannot be listed"}


def test_a_corrupted_file_is_listed_or_refused(tmp_path, parts):
    files, listed = list(every_format(tmp_path, 0.2).values()), 0
    for seed in range(120):
        with suppress(Unreadable):
            listed += bool(parts(corrupted(files[seed % len(files)], seed), random.Random(seed).random() < 0.8).parts)
    assert listed > 60


@pytest.mark.parametrize("suffix", [".mp4", ".webm", ".ogg", ".m4a", ".mka", ".wma"])
def test_sound_alone_is_a_recording_where_a_folder_takes_those(suffix, tmp_path):
    path = make_recording(tmp_path / f"a{suffix}", SOUND)
    assert medium_for(path, ("video", "audio")).name == medium_for(path, ("audio",)).name == "audio"
    assert medium_for(path, ("video",)).name == "video"


def test_a_raw_photo_that_is_built_like_an_mp4_stays_a_photo(tmp_path):
    data = make_clip(tmp_path / "a.mp4", 1, 0.3, size=(64, 48)).read_bytes()
    (path := tmp_path / "a.cr3").write_bytes(data[:8] + b"crx " + data[12:])
    assert medium_for(path).name == "photo"
    assert medium_for(make_recording(tmp_path / "b.mp4", SOUND), ("photo", "audio")).name == "audio"


def test_a_video_is_never_taken_for_its_sound(tmp_path):
    for name, disguise in ("a.mp4", "b.m4a"), ("a.mkv", "b.mka"):
        path = make_clip(tmp_path / name, 1, 0.3, size=(64, 48), sound=1)
        assert medium_for(path).name == medium_for(path.rename(tmp_path / disguise), ("audio",)).name == "video"
