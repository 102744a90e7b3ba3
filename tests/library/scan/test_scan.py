import os
import shutil
import sqlite3
from contextlib import closing

import pytest
from clips import join_clips, piece
from desk import wait_until
from platforms import IS_WINDOWS

from provena_desktop.jobs.job import Job, Stage
from provena_desktop.library.scan.scanning import scan
from provena_desktop.model.errors import Cancelled

CLIPS = {
    "master.mp4": {"source": 1, "seconds": 6, "crf": 18},
    "trim.mp4": {"source": 1, "seconds": 3, "start": 2},
    "small.mp4": {"source": 1, "seconds": 6, "size": (160, 90)},
    "other.mp4": {"source": 2},
    "twin.mp4": {"source": 2},
}


def fill(desk, names=CLIPS):
    for name in names:
        desk.put(name, **CLIPS[name])


def answers(desk):
    return [row | {side: desk.name(row[side]) for side in "ab"} for row in desk.rows("pairs")]


@pytest.fixture
def scanned(desk):
    fill(desk, ["master.mp4", "trim.mp4"])
    desk.scan()
    return desk


def test_identical_files_are_decoded_once_and_a_second_scan_decodes_nothing(desk):
    fill(desk)
    assert "4 videos decoded" in desk.scan()
    assert "0 videos decoded" in desk.scan()
    (trim,) = (row for row in answers(desk) if (row["a"], row["b"]) == ("master.mp4", "trim.mp4"))
    assert [trim[end] for end in ("a_start", "a_end", "b_start", "b_end")] == pytest.approx([2, 5, 0, 3], abs=0.25)
    assert (trim["kind"], "trimmed" in trim["changes"]) == ("copy", True)
    assert ("other.mp4", "twin.mp4", "exact") in desk.pairs()
    assert sorted(desk.groups(), key=len) == [{"other.mp4", "twin.mp4"}, {"master.mp4", "trim.mp4", "small.mp4"}]


@pytest.mark.slow
def test_order_workers_index_and_kills_do_not_change_the_answer(desks):
    at_once, in_steps, killed = desks(), desks(), desks()
    fill(at_once)
    at_once.run("settings", "--workers", 3)
    at_once.scan()
    expected = answers(at_once)
    at_once.run("scan", "--exhaustive")
    assert answers(at_once) == expected
    for names in ["small.mp4", "twin.mp4"], ["trim.mp4"], ["master.mp4", "other.mp4"]:
        fill(in_steps, names)
        shutil.rmtree(in_steps.library.beside("index"), ignore_errors=True)
        in_steps.scan()
    assert answers(in_steps) == expected
    fill(killed)
    with killed.start("scan", killed.footage) as process:
        wait_until(lambda: any(row["status"] == "ok" for row in killed.rows("files")))
        process.kill()
    assert "4 videos decoded" not in killed.scan()
    assert answers(killed) == expected


def test_a_cancelled_scan_resumes(desk):
    fill(desk)
    desk.run("folders", "add", desk.footage)
    job = Job(lambda progress: progress.stage is Stage.READING and progress.done and job.cancel())
    with pytest.raises(Cancelled):
        scan(desk.library, job)
    assert "4 videos decoded" not in desk.scan()
    assert len(desk.pairs()) == 4


def test_moves_keep_marks_and_dismissals_and_decode_nothing(scanned):
    scanned.mark("drop", "trim.mp4")
    scanned.run("dismiss", scanned / "master.mp4", scanned / "trim.mp4")
    (scanned / "day").mkdir()
    (scanned / "trim.mp4").rename(scanned / "day/renamed.mp4")
    scanned.scan()
    (scanned / "day").rename(scanned / "night")
    assert "0 videos decoded" in scanned.scan()
    assert scanned.decisions() == {"night/renamed.mp4": "drop"}
    assert not scanned.pairs()
    scanned.run("dismiss", "--undo", scanned / "master.mp4", scanned / "night/renamed.mp4")
    assert scanned.pairs() == {("master.mp4", "night/renamed.mp4", "copy")}


def test_a_changed_file_is_read_again_and_a_deleted_one_leaves(scanned):
    scanned.mark("drop", "trim.mp4")
    scanned.put("trim.mp4", 2)
    assert "1 video decoded" in scanned.scan()
    assert (scanned.pairs(), scanned.decisions()) == (set(), {})
    (scanned / "trim.mp4").unlink()
    scanned.scan()
    assert list(scanned.files()) == ["master.mp4"]


def test_an_offline_drive_is_remembered_matched_and_relinked(scanned):
    scanned.mark("drop", "trim.mp4")
    scanned.footage.rename(back := scanned.top / "back")
    scanned.footage.mkdir()
    (laptop := scanned.top / "laptop").mkdir()
    scanned.put("../laptop/small.mp4", **CLIPS["small.mp4"])
    assert "is offline" in scanned.run("scan", laptop).output
    assert scanned.files()["master.mp4"]["status"] == "offline"
    assert len(scanned.pairs()) == 3
    assert scanned.library.thumbnail(scanned.library.file(scanned / "master.mp4").content)
    scanned.run("folders", "relink", scanned.footage, back)
    assert "0 videos decoded" in scanned.run("scan").output
    assert scanned.decisions() == {(back / "trim.mp4").as_posix(): "drop"}


def test_a_new_method_or_rate_refreshes_fingerprints_and_keeps_marks(scanned):
    scanned.mark("drop", "trim.mp4")
    with scanned.library.database.write() as transaction:
        transaction.exec_driver_sql("UPDATE videos SET method = method - 1")
    assert "2 videos decoded" in scanned.scan()
    scanned.run("settings", "--rate", 8)
    assert "2 videos decoded" in scanned.scan()
    assert scanned.decisions() == {"trim.mp4": "drop"}
    assert scanned.pairs() == {("master.mp4", "trim.mp4", "copy")}


def test_new_thresholds_match_again_without_decoding(scanned):
    scanned.run("settings", "--preset", "strict")
    assert "0 videos decoded, 1 new match" in scanned.scan()
    assert "between 16 and 90" in scanned.run("settings", "--distance", 200, status=1).output


def test_exclusions_minimum_length_and_system_folders(scanned):
    for name in "._a.mp4", "@eaDir/a.mp4", ".Trash-1000/a.mp4", "$RECYCLE.BIN/a.mp4", "Renders/a.mp4", "x.tmp.mp4":
        scanned.put(name)
    scanned.run("folders", "set", scanned.footage, "--exclude", "renders/", "--exclude", "*.TMP.*")
    scanned.scan()
    assert set(scanned.files()) == {"master.mp4", "trim.mp4"}
    scanned.run("folders", "set", scanned.footage, "--minimum-seconds", 4)
    assert not scanned.groups()


def test_bad_files_each_get_a_cause_and_are_not_tried_again(scanned):
    (scanned / "empty.mp4").touch()
    (scanned / "text.MOV").write_text("not a video")
    (scanned / "playlist.mp4").write_text("ffconcat version 1.0\nfile master.mp4\n")
    causes = {"empty.mp4": "empty", "text.MOV": "", "playlist.mp4": ""}
    if not IS_WINDOWS:
        os.mkfifo(scanned / "pipe.mp4")
        (scanned / "loop.mp4").symlink_to("loop.mp4")
        (scanned / "circle").symlink_to(".")
        causes |= {"pipe.mp4": "pipe", "loop.mp4": ""}
    assert f"{len(causes)} files could not be read" in scanned.scan()
    failed = {name: row["problem"] for name, row in scanned.files().items() if row["status"] == "failed"}
    assert failed.keys() == causes.keys()
    assert all(problem and causes[name] in problem for name, problem in failed.items())
    assert scan(scanned.library, Job()).read == 0
    scanned.library.retry(scanned.library.failed_files())
    assert scan(scanned.library, Job()).read == len(causes)
    assert scanned.pairs() == {("master.mp4", "trim.mp4", "copy")}


def test_an_unreadable_folder_is_listed_and_its_files_are_not_forgotten(desk, monkeypatch):
    desk.put("locked/a.mp4")
    desk.scan()
    desk.mark("keep", "locked/a.mp4")
    scandir = os.scandir

    def refusing(path):
        if os.fsdecode(path).endswith("locked"):
            raise PermissionError(13, "Permission denied")
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    desk.scan()
    assert desk.files()["locked"]["problem"] == "a folder that cannot be read"
    assert desk.decisions() == {"locked/a.mp4": "keep"}


def test_a_file_that_vanishes_in_mid_scan_costs_nothing(desk):
    fill(desk, ["master.mp4", "trim.mp4", "small.mp4"])
    desk.run("folders", "add", desk.footage)
    vanish = Job(lambda progress: progress.stage is Stage.READING and (desk / "small.mp4").unlink(missing_ok=True))
    scan(desk.library, vanish)
    assert not desk.library.failed_files()
    desk.scan()
    assert desk.pairs() == {("master.mp4", "trim.mp4", "copy")}


def test_episodes_that_share_an_intro_are_one_entry(desk):
    for episode in range(3):
        join_clips(desk / f"{episode}.mp4", [piece(9, 3), piece(episode + 1, 4)])
    desk.scan()
    assert desk.groups() == [{"0.mp4", "1.mp4", "2.mp4"}]
    assert {row["tier"] for row in desk.rows("groups")} == {"overlaps"}
    assert not desk.suggested()


def test_listings_and_marks_work_while_another_process_scans(scanned):
    with scanned.library.lock("scan", Job()), closing(sqlite3.connect(scanned.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert len(scanned.pairs()) == 1
        other.rollback()
        scanned.mark("drop", "trim.mp4")
    assert scanned.decisions() == {"trim.mp4": "drop"}
