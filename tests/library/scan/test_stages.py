"""The three stages of a scan. Clips count as heavy here by their bit rate alone."""

import os
import shutil

import pytest
from clips import BLACK, join_clips, piece
from remux import remux

from provena_desktop.files.volumes import Drive
from provena_desktop.jobs.job import Job
from provena_desktop.library.scan import backlog, exact, quick, scanning
from provena_desktop.library.scan.coverage import covered
from provena_desktop.model.stages import ScanStage, first_unfinished


@pytest.fixture(autouse=True)
def small_files_can_be_heavy(monkeypatch):
    monkeypatch.setattr(quick, "SMALL_BYTES", 0)
    monkeypatch.setattr(quick, "LIGHT_BIT_RATE", 1_000_000)


def stages(desk):
    return {name: row["stage"] for name, row in desk.files().items()}


def hashed(desk):
    return {name for name, row in desk.files().items() if row["sha256"]}


def test_the_exact_stage_hashes_only_what_agrees_in_size_and_at_a_peek(desk, monkeypatch):
    monkeypatch.setattr(exact, "_LOT_BYTES", 1000)
    data = bytes(range(256)) * 5000
    for name, held in {
        "a.mp4": data,
        "twin.mp4": data,
        "differs inside.mp4": data[:20_000] + b"!" + data[20_001:],
        "differs at the end.mp4": data[:-1] + b"!",
        "longer.mp4": data + b"!",
    }.items():
        (desk / name).write_bytes(held)
    os.link(desk / "longer.mp4", desk / "link.mp4")
    said = desk.run("scan", "--exact", desk.footage).output
    assert ("0 videos decoded" in said, "Every identical file is found" in said) == (True, True)
    assert desk.pairs() == {("a.mp4", "twin.mp4", "exact")}
    assert hashed(desk) == {"a.mp4", "twin.mp4", "differs inside.mp4"}
    assert set(stages(desk).values()) == {"listed"}

    shutil.copy(desk / "differs at the end.mp4", desk / "later.mp4")
    desk.run("scan", "--exact")
    assert desk.groups() == [{"a.mp4", "twin.mp4"}, {"differs at the end.mp4", "later.mp4"}]
    assert len(desk.suggested()) == 2
    desk.apply()
    assert len(set(desk.on_disk().values())) == 4


def test_a_file_is_hashed_for_a_twin_that_is_offline(desk):
    desk.put("a.mp4")
    desk.scan()
    desk.put("../laptop/b.mp4")
    desk.footage.rename(desk.top / "unplugged")
    desk.run("scan", "--exact", desk.top / "laptop")
    assert [row["kind"] for row in desk.rows("pairs")] == ["exact"]


def test_a_file_that_changes_under_its_old_date_after_the_exact_stage_keeps_its_twin(desk):
    for name in "a.mp4", "b.mp4":
        desk.put(name)
    desk.run("scan", "--exact", desk.footage)
    desk.mark("drop", "b.mp4")
    before, whole = (desk / "a.mp4").stat(), (desk / "a.mp4").read_bytes()
    (desk / "a.mp4").write_bytes(whole[:5000] + bytes(99) + whole[5099:])
    os.utime(desk / "a.mp4", ns=(before.st_atime_ns, before.st_mtime_ns))
    desk.scan()
    assert {name: row["status"] for name, row in desk.files().items()} == {"a.mp4": "failed", "b.mp4": "ok"}
    desk.apply(status=1)
    assert desk.on_disk()["b.mp4"] == whole


def test_the_last_of_a_file_that_is_not_read_in_full_stays_whatever_is_accepted(desk):
    names = "a.mp4", "twin.mp4", "alone.mp4"
    for name, source in zip(names, (1, 1, 2), strict=True):
        desk.put(name, source)
    desk.run("scan", "--exact", desk.footage)
    assert "3 files that no scan has read" in desk.run("lookup", desk.put("../clip.mp4", 2, crf=30)).output
    desk.mark("drop", *names)
    said = desk.apply(*(word for name in names for word in ("--accept-loss", desk / name)), status=1)
    assert ("no scan has read it in full" in said, len(set(desk.on_disk().values()))) == (True, 2)


def test_a_minimum_length_holds_while_lengths_are_unknown(desk):
    for name in "a.mp4", "b.mp4":
        desk.put(name)
    desk.run("folders", "add", desk.footage, "--minimum-seconds", 3)
    desk.run("scan", "--exact")
    assert not desk.suggested()
    desk.run("scan", "--quick")
    assert len(desk.suggested()) == 1


@pytest.mark.slow
def test_the_quick_stage_reads_only_what_has_a_candidate_and_the_full_one_finds_the_rest(desk, monkeypatch):
    def heavy(name, *pieces, crf=4, **how):
        return join_clips(desk / name, pieces, crf=crf, options={"g": "12"}, **how)

    lengths = {"shared": 4, "transcoded": 3, "cut": 12, "alone": 3, "excerpted": 12}
    for number, (name, seconds) in enumerate(lengths.items(), 1):
        heavy(f"{name}.mp4", piece(number, seconds))
    desk.put("shared copy.mp4", 1, seconds=2.5, start=1.3, crf=30)
    heavy("transcoded copy.mkv", piece(2, 3), crf=6)
    remux(desk / "cut.mp4", desk / "cut copy.mp4", lambda time: time - 9.6, lambda _, time: time > 9.59)
    shutil.copy(desk / "alone.mp4", desk / "alone twin.mp4")
    desk.put("excerpted copy.mp4", 5, seconds=2.4, start=9.6, crf=30)
    for name, crf in ("fade.mp4", 4), ("fade copy.mp4", 6):
        join_clips(desk / name, [piece(BLACK, 0.2), piece(6, 3)], crf=crf)
    monkeypatch.setattr(backlog, "drive_of", lambda path: Drive("share", is_slow=True))
    desk.run("settings", "--workers", 2)

    assert "Most copies are found" in desk.run("scan", "--quick", desk.footage).output
    found = {a.split()[0] for a, _, _ in desk.pairs()}
    assert found == {"shared", "transcoded", "cut", "alone", "fade"}
    glimpsed = {name for name, stage in stages(desk).items() if stage == "quick"}
    assert glimpsed == {"alone.mp4", "alone twin.mp4", "excerpted.mp4"}
    assert "excerpted.mp4" not in hashed(desk)
    assert desk.files()["alone.mp4"]["seconds"] == 3
    assert first_unfinished(covered(desk.library)) is ScanStage.FULL

    monkeypatch.setattr(scanning, "_LEAST_RUN", -1)
    monkeypatch.setattr(scanning, "_RUN_PER_SURVEY", 0)
    assert scanning.scan(desk.library, Job(), is_outdated=lambda: True).decoded == 0
    assert "2 videos decoded" in desk.scan()
    assert {a.split()[0] for a, _, _ in desk.pairs()} == {*found, "excerpted"}
    assert set(stages(desk).values()) == {"full"}
    assert first_unfinished(covered(desk.library)) is None
