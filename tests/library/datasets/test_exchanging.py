import shutil
import zipfile

import numpy as np
import pytest
from hashes import arrays_of, random_hashes, with_copies, write_shard

from provena_desktop.exchange import shards
from provena_desktop.index import segments
from provena_desktop.library.scan import indexing

ONE = {"one": random_hashes(1)}


def test_an_export_holds_hashes_and_times_alone(desk):
    desk.put("secret wedding.mp4")
    desk.put("twin.mp4")
    desk.scan()
    send, private = desk.top / "send", desk.top / "private"
    desk.run("export-fingerprints", send, "--private", private)
    [shard] = send.iterdir()
    assert shard.name == "shard_p0000_00000.npz"
    with np.load(shard) as arrays:
        assert {name: array.dtype.kind + str(array.ndim) for name, array in arrays.items()} == {
            name: array.dtype.kind + str(array.ndim) for name, array in arrays_of(ONE).items()
        }
        ids = arrays["ids"].tolist()
        assert arrays["durations"] == pytest.approx([4, 4])
    assert len(set(ids)) == 2
    assert not any(id_[1:9] in desk.files()["twin.mp4"]["sha256"] for id_ in ids)
    rows = (private / "names_p0000.csv").read_text().splitlines()
    assert rows[0] == "id,path"
    assert dict(row.split(",") for row in rows[1:]).keys() == set(ids)
    assert "2 were already there" in desk.run("export-fingerprints", send).output
    assert "Added 0 videos" in desk.run("import-fingerprints", send).output
    assert "would be sent too" in desk.run("export-fingerprints", send, "--private", send / "names", status=1).output


def test_an_imported_video_is_similar_and_never_the_file_that_stays(desks):
    owner, desk = desks(), desks()
    theirs = owner.put("=theirs, \n好.mp4", 1, 6)
    owner.scan()
    owner.run("export-fingerprints", owner.top / "send", "--private", owner.top / "private")
    desk.put("mine.mp4", 1, 4, start=1)
    desk.scan()
    desk.run("import-fingerprints", owner.top / "send")
    desk.run("import-fingerprints", owner.top / "send", "--private", owner.top / "private")
    assert {name: row["status"] for name, row in desk.files().items()} == {str(theirs): "imported", "mine.mp4": "ok"}
    [pair] = desk.rows("pairs")
    assert (pair["kind"], pair["rule"], pair["shift"]) == ("similar", "hashes-only", pytest.approx(-1, abs=0.3))
    assert not desk.suggested()
    desk.mark("drop", "mine.mp4")
    desk.apply(status=1)
    assert list(desk.on_disk()) == ["mine.mp4"]


def test_advice_among_imported_videos_is_ignored_by_apply(desk):
    desk.run("import-fingerprints", write_shard(desk.top / "send", with_copies(3)))
    assert desk.suggested("plain") == {"v0000-cut"}
    assert [(row["path"], row["kept_path"]) for row in desk.rows("decisions")] == [
        ("v0000", ""),
        ("v0000-cut", "v0000"),
    ]
    assert "No file is marked drop" in desk.apply()
    assert desk.rows("report")[-1]["similar_seconds"] == 3


def test_segments_order_and_a_lost_index_do_not_change_the_pairs(desks, monkeypatch):
    videos = with_copies(60)
    expected = {(name[:-4], name, "similar") for name in videos if name.endswith("-cut")}
    monkeypatch.setattr(indexing, "SEGMENT_ROWS", 300)
    monkeypatch.setattr(segments, "_QUERIES_WORTH_READING", 250)
    monkeypatch.setattr(segments, "_ROWS_WORTH_ORDERS", 200)
    desk, names = desks(), list(videos)[::-1]
    for number, first in enumerate(range(0, len(names), 30)):
        write_shard(desk.top / "send", {name: videos[name] for name in names[first : first + 30]}, number)
        shutil.rmtree(desk.library.beside("index"), ignore_errors=True)
        desk.run("import-fingerprints", desk.top / "send")
    assert desk.pairs() == expected
    assert len(desk.files()) == len(videos)
    desk.run("scan", "--exhaustive")
    assert desk.pairs() == expected


def test_samples_may_come_in_any_order_and_a_video_may_have_none(desks):
    videos = with_copies(300) | {"empty": random_hashes(0, 0)}
    arrays = arrays_of(videos)
    order = np.random.default_rng(1).permutation(len(arrays["owner"]))
    shuffled = {name: arrays[name][order] for name in ("owner", "offset", "pdq", "quality")}
    plain, mixed = desks(), desks()
    plain.run("import-fingerprints", write_shard(plain.top / "send", videos))
    mixed.run("import-fingerprints", write_shard(mixed.top / "send", videos, **shuffled, durations=np.zeros(401)))
    assert len(plain.pairs()) == 100
    assert mixed.rows("pairs") == plain.rows("pairs")
    assert mixed.files().keys() == videos.keys()


def test_two_videos_that_drew_one_id_are_both_kept(desk):
    write_shard(desk.top / "send", ONE)
    desk.run("import-fingerprints", write_shard(desk.top / "send", {"one": random_hashes(2)}, 1))
    assert len(desk.rows("files")) == 2


@pytest.mark.parametrize("count", [150, 600])
@pytest.mark.slow
def test_a_shared_intro_costs_a_row_for_each_video_and_is_one_entry(desk, count):
    intro = random_hashes(10**6, 12)
    videos = {f"v{n:04}": np.concatenate([intro, random_hashes(n, 20 + n % 7)]) for n in range(count)}
    videos["whole copy"] = videos["v0120"]
    desk.run("import-fingerprints", write_shard(desk.top / "send", videos))
    pairs = desk.pairs()
    assert len(pairs) <= count + 1
    assert ("v0120", "whole copy", "similar") in pairs
    assert max(map(len, desk.groups())) == count + 1
    own = len(videos["v0120"]) / 4 - 3
    assert desk.rows("report")[-1]["similar_seconds"] == pytest.approx(3 * count + own)


@pytest.mark.parametrize(
    ("changed", "cause"),
    [
        ({"pdq": None}, "no array named pdq"),
        ({"pdq": np.zeros((20, 16), np.uint8)}, "pdq has the shape"),
        ({"pdq": np.zeros((20, 32), np.uint16)}, "wrong type"),
        ({"owner": np.ones(20, np.int32)}, "owner holds a value"),
        ({"owner": np.zeros(19, np.int32)}, "shape"),
        ({"offset": np.full(20, np.nan, np.float32)}, "offset holds a value"),
        ({"durations": np.array([1e12], np.float32)}, "durations holds a value"),
        ({"ids": np.array(["one"], object)}, "pickle"),
        ({"ids": np.array(["a", "a"]), "durations": np.ones(2)}, "IDs must differ"),
        (arrays_of({"x": random_hashes(1, 999)}) | {"offset": np.zeros(999)}, "samples a second"),
    ],
)
def test_a_malformed_shard_is_refused_by_name_and_nothing_is_added(desk, changed, cause):
    write_shard(desk.top / "send", {"good": random_hashes(2)})
    said = desk.run("import-fingerprints", write_shard(desk.top / "send", ONE, 1, **changed), status=1).output
    assert "shard_p0000_00001.npz" in said
    assert cause in said
    assert not desk.files()


def test_cut_off_oversized_and_missing_shards_are_refused(desk, monkeypatch):
    send = desk.top / "send"
    assert "does not exist" in desk.run("import-fingerprints", send, status=1).output
    assert "no shard" in desk.run("import-fingerprints", desk.footage, status=1).output
    shard = write_shard(send, ONE) / "shard_p0000_00000.npz"
    shard.write_bytes(shard.read_bytes()[:-100])
    assert "not a zip file" in desk.run("import-fingerprints", send, status=1).output
    monkeypatch.setattr(shards, "MAX_BYTES", 10**6)
    with zipfile.ZipFile(shard, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("pdq.npy", bytes(2 * 10**6))
    assert "past the limit" in desk.run("import-fingerprints", send, status=1).output


@pytest.mark.parametrize(
    "table", ["id,path\none,a b.mp4\n", "\ufeffNames\r\n\r\nPath;ID\r\na b.mp4;one\r\n;\r\n", "ID\tPATH\rone\ta b.mp4"]
)
def test_a_names_table_is_read_as_it_was_saved(desk, table):
    (desk / "names_p0000.csv").write_text(table, "utf-8", newline="")
    desk.run("import-fingerprints", write_shard(desk.top / "send", ONE), "--private", desk.footage)
    assert list(desk.files()) == ["a b.mp4"]
