"""What the disk shows of a file's place and companions."""

import gzip
import os
from pathlib import Path

import pytest
from clips import make_clip
from hypothesis import given, seed
from hypothesis import strategies as st

from provena_desktop.files import playlists
from provena_desktop.files.surroundings import Lookout
from provena_desktop.files.walk import Walk
from provena_desktop.model.files import Folder
from provena_desktop.model.places.surroundings import is_as_lasting, split_companions, why_less_lasting

LONG = "Screen_Recording_20200101-120000_Some long application name"


@pytest.fixture
def put(tmp_path):
    def write(*names, data=b"\0\1"):
        for path in (tmp_path / name for name in names):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data.encode() if isinstance(data, str) else data)
        return tmp_path / names[0]

    return write


def around(path):
    return Lookout().around(path)


@pytest.mark.parametrize(
    ("clip", "companion", "role"),
    [
        ("a.mp4", "A.en.forced.SRT", ".en.forced.srt"),
        ("a.mp4", "a_en.srt", "_en.srt"),
        ("a.mp4", "Subs/a.en.srt", ".en.srt"),
        ("a.mp4", "Subs/a/2_English.srt", "/2_english.srt"),
        ("a.mp4", "Subs/English.srt", "/english.srt"),
        ("a.mp4", "a.mp4.xmp", ".xmp"),
        ("a.mp4", "a.unheard-of", ".unheard-of"),
        ("a.mp4", "a.ogg", ".ogg"),
        ("a.mp4", "a-poster.jpg", "-poster.jpg"),
        ("a.H.264.mkv", "a.H.264.json", ".json"),
        ("caf\u00e9.mp4", "cafe\u0301.gpx", ".gpx"),
        ("C0001.MP4", "C0001M01.XML", "m01.xml"),
        ("IMG_0001.MOV", "IMG_O0001.AAE", "o.aae"),
        ("IMG_0001.MOV", "IMG_0001.HEIC", ".heic"),
        ("a.mp4", "a.mp4.supplemental-metadata.json", ".json"),
        ("a(1).mp4", "a.mp4(1).json", ".json"),
        ("a(1).mp4", "a.mp4.supplemental-me(1).json", ".json"),
        (f"{LONG}.mp4", f"{LONG[:46]}.json", ".json"),
        (f"{LONG}(2).mp4", f"{LONG[:46]}(2).json", ".json"),
        (f"{LONG[:44]}.mp4", f"{LONG[:44]}.m.json", ".json"),
    ],
)
def test_a_companion_is_found_also_after_its_clip_has_gone(put, clip, companion, role):
    path, expected = put(clip), [(put(companion), role)]
    assert [each[:2] for each in around(path).companions] == expected
    path.unlink()
    assert [each[:2] for each in around(path).companions] == expected


@pytest.mark.parametrize(
    "others",
    ["a.LRF", "ab.srt", "a-2.jpg", "._a.mp4", "a.b.mp4 a.b.srt", "a.mov a.mov.xmp", "a(1).mp4 a.mp4(1).json"],
)
def test_other_files_are_no_companions(put, others):
    assert around(put("a.mp4", *others.split())).companions == ()


@pytest.mark.parametrize(
    ("name", "other", "goes"),
    [
        ("a.srt", "b.mp4", True),
        ("a.srt", "a.mov", False),
        ("a.xmp", "a.CR3", False),
        ("a.mp4.json", "a-edited.mp4", False),
        ("a plan.pdf", "b.mp4", False),
    ],
)
def test_a_companion_that_another_file_needs_stays(put, name, other, goes):
    dropped, keeper = put("x/a.mp4", f"x/{name}", f"x/{other}"), put("y/a.mp4", f"y/{name}")
    going, _ = split_companions(around(dropped), [around(keeper)])
    assert [each.path.name for each in going] == [name] * goes


def test_a_keepers_link_to_a_companion_is_no_second_copy(put):
    dropped, keeper = put("x/a.mp4", "x/a.srt"), put("y/a.mp4")
    keeper.with_suffix(".srt").symlink_to(dropped.with_suffix(".srt"))
    assert split_companions(around(dropped), [around(keeper)]) == ([], [])
    assert split_companions(around(keeper), [around(dropped)]) == ([], [])


def test_a_video_under_another_extension_is_no_companion(put):
    clip = put("a.mp4")
    put("a.bak", data=b"\0\0\0\x18ftypisom")
    assert around(clip).companions == ()


def test_a_folder_is_listed_once(put, monkeypatch):
    clips = [put(f"IMG_{number}.mp4", f"IMG_{number}.xmp") for number in range(100)]
    listed, scandir, lookout = [], os.scandir, Lookout()
    monkeypatch.setattr(os, "scandir", lambda path: listed.append(path) or scandir(path))
    assert {len(lookout.around(clip).companions) for clip in clips} == {1}
    assert len(listed) == len(set(listed))


def test_a_folder_that_cannot_be_listed_neither_gives_nor_keeps(put, monkeypatch):
    shut, other, scandir = put("shut/a.mp4"), put("open/a.mp4"), os.scandir

    def refuse(path):
        if os.fspath(path) == str(shut.parent):
            raise PermissionError
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refuse)
    assert around(shut).needed_by
    assert not is_as_lasting(around(shut), around(other))


@pytest.mark.parametrize(
    ("clip", "marker", "is_needed", "place"),
    [
        ("x/y/a.mp4", "x/CACHEDIR.TAG", False, "a cache"),
        ("x/Contents/Resources/a.mp4", "x/Contents/Info.plist", True, "a program's bundle"),
        ("Talk.novel/Media/a.mp4", "Talk.novel/project.json", True, "a program's bundle"),
        ("x/STREAM/00001.m2ts", "x/index.bdmv", True, ""),
        ("x/VTS_01_1.VOB", "x/VTS_01_0.IFO", True, ""),
        ("x/CLIP/C0001.MP4", "x/MEDIAPRO.XML", True, ""),
        ("x/Holiday/a.mp4", "x/index.bdmv", False, ""),
    ],
)
def test_a_marker_shows_what_a_folder_is(put, clip, marker, is_needed, place):
    found = around(put(clip, marker))
    assert (bool(found.needed_by), why_less_lasting(found, around(put("b.mp4")))) == (is_needed, place)


def test_a_card_is_fleeting_only_while_it_is_mounted(put, tmp_path, monkeypatch):
    clip, loose, home = put("card/DCIM/100CANON/a.mp4"), put("card/b.mp4"), put("Videos/a.mp4")
    assert is_as_lasting(around(clip), around(home))
    assert not around(clip).needed_by
    monkeypatch.setattr(os.path, "ismount", lambda path: Path(path) == tmp_path / "card")
    for keeper, dropped in (clip, home), (loose, home), (clip, loose):
        assert why_less_lasting(around(keeper), around(dropped)) == "a camera card"
    assert around(clip).needed_by


@pytest.mark.parametrize(
    ("playlist", "text", "segment"),
    [
        ("i.m3u8", "#EXTM3U\r\n#EXTINF:4,\r\nSeg0.ts\r\n", "Seg0.ts"),
        ("i.m3u8", "#EXTM3U\n./hd/seg%200.ts?token=1\n", "hd/seg 0.ts"),
        ("i.m3u8", '#EXTM3U\n#EXT-X-MAP:URI="init.mp4"\n', "init.mp4"),
        ("i.m3u8", "#EXTM3U\nhttps://cdn.example/v/hd/0.ts\n", "hd/0.ts"),
        ("i.mpd", "<MPD><BaseURL>hd/</BaseURL><BaseURL>a&amp;b.mp4</BaseURL></MPD>", "hd/a&b.mp4"),
        ("i.mpd", '<Representation id="v1"><S media="$RepresentationID$/$Number%05d$.mp4"/>', "v1/00007.mp4"),
    ],
)
def test_a_playlist_needs_its_segments_and_nothing_else(put, playlist, text, segment):
    put(f"site/{playlist}", data=text)
    found, other = around(put(f"site/{segment}")), around(put("site/other.mp4"))
    assert (found.needed_by, other.needed_by) == (f"the playlist {playlist} needs it", "")
    assert why_less_lasting(found, other) == "a playlist's segments"


def test_a_playlist_in_the_next_folder_needs_its_segments(put):
    put("lists/i.m3u8", data="#EXTM3U\n../media/0.ts\n")
    assert [bool(around(put(name)).needed_by) for name in ("media/0.ts", "media/1.ts")] == [True, False]


def test_a_playlist_that_is_too_long_may_need_anything_near_it(put, monkeypatch):
    monkeypatch.setattr(playlists, "_LONGEST", 4)
    put("i.m3u8", data="#EXTM3U\n")
    assert [bool(around(put(name)).needed_by) for name in ("a.mp4", "x/y/0.ts", "x/y/a.mp4")] == [True, True, False]


PIECES = ["<", ">", '"', "media=", "$Number$", "$", "../", "/", "\n", "%", "(", "<BaseURL>", "a.ts", "\xff", "\0"]


@seed(1)
@given(st.lists(st.sampled_from(PIECES)), st.sampled_from(playlists.SUFFIXES))
def test_no_playlist_names_a_file_by_chance(tmp_path_factory, pieces, suffix):
    path = tmp_path_factory.mktemp("list") / f"i{suffix}"
    path.write_bytes("".join(pieces).encode("latin-1"))
    assert not playlists.Playlist(path).names(path.with_name("other.mp4"))


def test_the_walk_passes_over_namesakes_and_keeps_damaged_video(put, tmp_path):
    real = make_clip(tmp_path / "real.ts", 1, 1, size=(160, 90)).read_bytes()
    put("zeroed.ts", data=bytes(5000) + real)
    put("erased.mts", data=b"\xff" * 5000 + real)
    put("headed.ts", data=b"HTTP/1.1 200 OK\r\n\r\n" + real)
    others = [
        put("index.ts", "go.mod", "index.mts", data="let wide = '日本語';\n"),
        put("wide.ts", data="export {};".encode("utf-16")),
        put("fortran.mod", data=gzip.compress(b"module")),
        put("song.mod", data=bytes(1080) + b"M.K."),
    ]
    walk = Walk([Folder(1, tmp_path)])
    assert {Path(os.fsdecode(path)).stem for path in walk.found} == {"real", "zeroed", "erased", "headed"}
    assert walk.passed_over == {".ts": 2, ".mod": 3, ".mts": 1}
    assert {around(path).needed_by for path in others} == {"it is not a video"}
    assert Lookout().around(tmp_path / "gone.ts", now_at=others[0]).needed_by == "it is not a video"


@pytest.mark.parametrize(
    ("still", "others", "mates", "sidecars"),
    [
        ("a.jpg", "a.CR3 a.xmp a.CR3.xmp a.jpg.pp3", "a.CR3", "a.jpg.pp3 a.xmp"),
        ("a.nef", "a.heic a.dng", "a.heic", ""),
        ("a.heic", "a.mov a.srt", "a.mov", ""),
        ("IMG_1.JPG", "IMG_E1.JPG IMG_1.AAE IMG_O1.AAE", "IMG_E1.JPG", "IMG_1.AAE IMG_O1.AAE"),
        ("IMG_E1.JPG", "IMG_1.HEIC IMG_1.MOV IMG_2.JPG", "IMG_1.HEIC IMG_1.MOV", ""),
        ("a(1).jpg", "a.jpg a.jpg.json a.jpg(1).json", "", "a.jpg(1).json"),
        ("a.jpg", "a.png a.gif a-copy.jpg a.b.jpg a.b.xmp ._a.cr2", "", ""),
    ],
)
def test_a_still_has_its_mates_and_sidecars(put, still, others, mates, sidecars):
    found = around(put(still, *others.split())).companions
    assert [each.path.name for each in found if each.is_mate] == mates.split()
    assert [each.path.name for each in found if not each.is_mate] == sidecars.split()


def test_a_document_with_a_stills_name_never_goes_with_it(put):
    dropped, keeper = put("x/a.png", "x/a.svg", "x/a.xmp"), put("y/a.png", "y/a.svg", "y/a.xmp")
    going, lost = split_companions(around(dropped), [around(keeper)])
    assert ([each.path.name for each in going], lost) == (["a.xmp"], [])


@pytest.mark.parametrize(
    ("pattern", "count", "are_alike", "is_sequence"),
    [
        ("frame_{}.jpg", 12, False, True),
        ("shot.{:04}.jpg", 12, False, True),
        ("{:04}.png", 12, False, True),
        ("Time-lapse/DSC_{:04}.NEF", 12, False, True),
        ("DSC_{:04}.JPG", 40, True, True),
        ("DSC_{:04}.JPG", 40, False, False),
        ("DSC_{:04}.JPG", 12, True, False),
        ("IMG_{:04}.PNG", 12, False, False),
        ("holiday-{:03}.jpg", 40, False, False),
        ("frame_{}.jpg", 3, False, False),
        ("frame_{}0.jpg", 12, False, False),
    ],
)
def test_the_frames_of_a_sequence_are_needed_where_they_are(put, pattern, count, are_alike, is_sequence):
    sizes = [100 + (number % 3) * (1 if are_alike else 30) for number in range(count)]
    frames, lookout = (
        [put("x/" + pattern.format(number), data=bytes(size)) for number, size in enumerate(sizes)],
        Lookout(),
    )
    assert {"sequence" in lookout.around(frame).needed_by for frame in frames} == {is_sequence}
