"""What a path shows of a place, and the rules for places and companions."""

from pathlib import Path

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from provena_desktop.model.places.names import surroundings_by_name as at
from provena_desktop.model.places.surroundings import (
    Companion,
    Surroundings,
    is_as_lasting,
    split_companions,
    why_less_lasting,
)

FLEETING = {
    "a bin": ".recycle|#recycle|$RECYCLE.BIN|.Trash-1000|@Recycle|Network Trash Folder"
    "|Papierkorb|Корзина|ゴミ箱|files_trashbin",
    "a folder that is named like a bin": "Dropbox trash (old)|SyncTrash|trash-alice"
    "|To delete|Recycle Bin NAS|Deleted items",
    "a snapshot": ".stversions|.zfs/snapshot/x|@GMT-2020.01.01-00.00.00|FileHistory|files_versions|daily.3|Snapshots",
    "a cache": ".dropbox.cache|Caches|CacheClip|Media Cache Files|Render Files|Adobe Premiere Pro Video Previews",
    "a temporary folder": "tmp|Temp|Temporary Items",
    "a hidden place": ".git/annex/objects|.anything|AppData",
    "a program's bundle": "Game.app/Contents|Talk.screenflow|Photos Library.photoslibrary|Cut.cmproj",
    "a camera card": "mtp:host=Phone/Internal/DCIM",
}


@pytest.mark.parametrize(("words", "folder"), [(k, each) for k, v in FLEETING.items() for each in v.split("|")])
def test_a_fleeting_place_never_serves_an_ordinary_one(words, folder):
    for path in f"/v/{folder}/2020/a.mp4", f"D:/v/{folder}/a.mp4".replace("/", "\\").upper():
        assert at(path).fleeting == words
    for top in "/v", "/tmp/x", "/home/u/.local/share/demo", "/v/Trash":
        ordinary, fleeting = at(f"{top}/Family/a.mp4"), at(f"{top}/{folder}/a.mp4")
        assert why_less_lasting(fleeting, ordinary) == words
        assert is_as_lasting(ordinary, fleeting)
        assert is_as_lasting(fleeting, at(f"{top}/{folder}/b.mp4"))
        assert ordinary.fleetingness < fleeting.fleetingness


@pytest.mark.parametrize(
    "folder",
    "Recycled art project|Trash pickup 2019|v1.2|St. Ives|Backup|Deleted scenes|Cache Creek|Holiday snapshots|Temple"  # noqa: SIM905
    "|john.smith|Final versions|Card 1/DCIM/100CANON|AVCHD|Proxy war film|Geocache|Bin|2019|Videos|Private".split("|"),
)
def test_ordinary_folders_are_ordinary(folder):
    assert at(f"/v/{folder}/a.mp4") == Surroundings()


@pytest.mark.parametrize("name", [".trashed-17-a.mp4", ".a.mp4", "a~20200101-120000.mp4", "a.temp.mp4"])
def test_a_name_can_be_fleeting(name):
    assert not is_as_lasting(at(f"/v/{name}"), at("/v/a.mp4"))


@pytest.mark.parametrize("folder", ["X.app", "Cache", "mtp:host=P", ".hidden", "Recycling", "Trash videos"])
def test_a_bin_serves_only_what_has_been_thrown_away(folder):
    assert not is_as_lasting(at("/v/.recycle/a.mp4"), at(f"/v/{folder}/a.mp4"))
    assert is_as_lasting(at(f"/v/{folder}/a.mp4"), at("/v/.recycle/a.mp4"))


@pytest.mark.parametrize(
    "path",
    [
        *("D/BDMV/STREAM/00001.m2ts", "PRIVATE/AVCHD/BDMV/STREAM/0.MTS", "video_ts/VTS_01_1.VOB", "M4ROOT/CLIP/C1.MP4"),
        *("BPAV/CLPR/1_01/1_01.MP4", "XDROOT/Clip/C1.MXF", "CONTENTS/VIDEO/0001AB.MXF", "A.RDM/A_C1.RDC/A_001.R3D"),
    ],
)
def test_a_copied_structure_needs_its_streams_and_lasts(path):
    assert at(f"/v/{path}").needed_by.code == "it is part of {0}"
    assert not at(f"/v/{path}").fleeting


@pytest.mark.parametrize(
    "path",
    [
        *("Proxy/a.mov", "ProxyMedia/day/a.mov", "Proxy Media/a.mov", "Day 1 proxies/a.mov", "a_Proxy.mov"),
        *("M4ROOT/SUB/aS03.MP4", "C0001S03.MP4", "DJI_0001.LRF", "GL010001.LRV", "Avid MediaFiles/Proxy/1/a.mxf"),
    ],
)
def test_proxies_are_known(path):
    assert at(f"/v/{path}").is_proxy


@seed(1)
@given(st.text("aT.rash/\\ $#_1\n"))
def test_any_path_is_as_lasting_as_itself(path):
    assert is_as_lasting(at(path), at(path))


def beside(name, sha256="1", **flags):
    return Surroundings(companions=(Companion(Path(name), name[1:], sha256, **flags),))


@pytest.mark.parametrize(
    ("dropped", "keeper", "counts"),
    [
        (beside("a.srt"), beside("b.srt"), (1, 0)),
        (beside("a.srt"), beside("b.srt", "2"), (0, 1)),
        (beside("a.en.srt"), beside("b.fr.srt"), (0, 1)),
        (beside("a.srt", ""), beside("b.srt", ""), (0, 1)),
        (beside("a.srt", is_shared=True), Surroundings(), (0, 1)),
        (beside("a.srt", is_shared=True), beside("b.srt"), (0, 0)),
        (beside("a.srt"), beside("a.srt"), (0, 0)),
        (beside("a.jpg", is_mate=True), beside("b.jpg", is_mate=True), (0, 1)),
    ],
)
def test_a_companion_goes_stays_or_is_a_loss(dropped, keeper, counts):
    assert tuple(map(len, split_companions(dropped, [keeper]))) == counts
