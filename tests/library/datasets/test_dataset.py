import os
import threading
import zipfile

import psutil
import pytest
from desk import wait_until
from hashes import with_copies, write_shard
from servers import file_server, s3_server

from provena_desktop.exchange.fingerprint_folder import read_names
from provena_desktop.exchange.places import Place
from provena_desktop.library.scan import indexing

NAMES = {"a.mp4", "cut #1.mp4", "b.mp4", "small.mp4"}
PAIRS = {frozenset({"a.mp4", "cut #1.mp4"}), frozenset({"b.mp4", "small.mp4"})}


@pytest.fixture
def dataset(desk):
    desk.put("a.mp4", 1, 6)
    desk.put("deep/cut #1.mp4", 1, 4, start=1)
    desk.put("deep/b.mp4", 2)
    desk.put("small.mp4", 2, size=(240, 136))
    (desk / "notes.txt").write_text("not a video")
    return desk


def zipped(desk, compression=zipfile.ZIP_STORED):
    path = desk.top / "web" / "clips.zip"
    path.parent.mkdir()
    with zipfile.ZipFile(path, "w", compression) as archive:
        for name, data in desk.on_disk().items():
            archive.writestr(name, data)
        archive.writestr("__MACOSX/._a.mp4", b"resource fork")
    return path


def fingerprint(desk, source, *more, send=None, status=0):
    folders = "--send", send or desk.top / "send", "--private", desk.top / "private"
    return desk.run("fingerprint", source, *folders, "--workers", 1, *more, status=status).output


def assert_audit(desk, *more, send=None):
    desk.run("import-fingerprints", send or desk.top / "send", "--private", desk.top / "private", *more)
    assert sorted(row["path"].rpartition("/")[2] for row in desk.rows("files")) == sorted(NAMES)
    assert {frozenset(name.rpartition("/")[2] for name in pair[:2]) for pair in desk.pairs()} == PAIRS


def test_parts_together_give_the_pairs_of_one_run(dataset):
    (dataset / "broken.mov").write_text("text")
    said = "".join(fingerprint(dataset, dataset.footage, "--part", part, "--of", 2) for part in (0, 1))
    assert said.count("broken.mov: not a video") == 1
    assert len(list((dataset.top / "private").iterdir())) == 2
    assert_audit(dataset)
    fingerprint(dataset, dataset.footage, "--part", 2, "--of", 2, status=2)


def test_a_run_resumes(dataset):
    later = (dataset / "small.mp4").rename(dataset.top / "small.mp4")
    fingerprint(dataset, dataset.footage)
    later.rename(dataset / "small.mp4")
    assert "Wrote 1 video" in fingerprint(dataset, dataset.footage)
    assert_audit(dataset)


def test_a_shard_that_was_never_written_is_made_again_under_the_same_ids(dataset):
    fingerprint(dataset, zipped(dataset, zipfile.ZIP_DEFLATED))
    names = read_names(Place.of(dataset.top / "private"))
    (dataset.top / "send" / "shard_p0000_00000.npz").unlink()
    fingerprint(dataset, dataset.top / "web")
    assert read_names(Place.of(dataset.top / "private")) == names
    assert_audit(dataset)


def test_a_zip_file_is_read_over_http_by_ranges(dataset):
    with file_server(zipped(dataset).parent) as server:
        fingerprint(dataset, f"{server.url}/clips.zip?key=secret")
        assert "gone.zip cannot be read: " in fingerprint(dataset, f"{server.url}/gone.zip", status=1)
    assert any(first > 0 for _, first, _ in server.requests)
    assert "secret" not in (dataset.top / "private" / "names_p0000.csv").read_text()
    assert_audit(dataset)


def test_a_folder_is_read_over_http(dataset):
    with file_server(dataset.top) as server:
        fingerprint(dataset, f"{server.url}/footage/")
    assert_audit(dataset)


def test_a_bucket_is_read_and_written(dataset, monkeypatch):
    with s3_server(monkeypatch, "bucket") as store:
        for name, data in dataset.on_disk().items():
            store.pipe_file(f"bucket/clips/{name}", data)
        fingerprint(dataset, "s3://bucket/clips", send="s3://bucket/send")
        assert "4 were already there" in fingerprint(dataset, "s3://bucket/clips", send="s3://bucket/send")
        assert "s3://nowhere/x cannot be read" in fingerprint(dataset, "s3://nowhere/x", status=1)
        assert_audit(dataset, send="s3://bucket/send")


def test_a_public_bucket_is_read_without_credentials(dataset, monkeypatch):
    with s3_server(monkeypatch, "public", has_credentials=False) as store:
        for name, data in dataset.on_disk().items():
            store.pipe_file(f"public/clips/{name}", data, ACL="public-read")
        store.pipe_file("public/closed.mp4", b"private")
        fingerprint(dataset, "s3://public/clips")
        assert "no AWS credentials were found" in fingerprint(dataset, "s3://public/closed.mp4", status=1)
        assert "credentials" in fingerprint(dataset, "s3://public/clips", send="s3://public/send", status=1)
        assert not store.exists("public/send")
    assert_audit(dataset)


def test_a_key_is_only_a_name(dataset, monkeypatch):
    with s3_server(monkeypatch, "odd") as store:
        for name, data in dataset.on_disk().items():
            store.pipe_file(f"odd/day::1/take::2 [a]*?%20/{name}", data)
        fingerprint(dataset, "s3://odd/day::1", send="s3://odd/send::zip")
        assert store.exists("odd/send::zip/shard_p0000_00000.npz")
        assert_audit(dataset, send="s3://odd/send::zip")


def test_a_web_address_may_hold_two_colons(dataset):
    with file_server(zipped(dataset).parent) as server:
        fingerprint(dataset, f"{server.url}/clips.zip?key=a::b")
    assert_audit(dataset)


@pytest.mark.slow
def test_a_cluster_that_loses_workers_gives_the_same_pairs(dataset, desks, monkeypatch):
    from distributed import Client, LocalCluster

    def kill_a_busy_worker():
        wait_until(lambda: any(client.processing().values()), step=0.001)
        busy = max(client.processing().items(), key=lambda item: len(item[1]))[0]
        psutil.Process(pids[busy]).kill()
        killed.append(busy)

    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None, silence_logs=50)
    with cluster, Client(cluster) as client:
        pids, killed = client.run(os.getpid), []
        killer = threading.Thread(target=kill_a_busy_worker)
        killer.start()
        fingerprint(dataset, dataset.footage, "--scheduler", cluster.scheduler_address)
        killer.join()
        assert killed
        assert_audit(dataset, "--scheduler", cluster.scheduler_address)

        monkeypatch.setattr(indexing, "SEGMENT_ROWS", 300)
        alone, spread, send = desks(), desks(), write_shard(dataset.top / "many", with_copies(60))
        alone.run("import-fingerprints", send)
        spread.run("import-fingerprints", send, "--scheduler", cluster.scheduler_address)
        assert spread.rows("pairs") == alone.rows("pairs") != []
