"""Frame checks that are made before the move."""

import os
from contextlib import contextmanager

import pytest
from clips import title

from provena_desktop.catalog import matches
from provena_desktop.files.vouching import only_if_vouched, vouched
from provena_desktop.jobs.job import Job
from provena_desktop.library.apply import checking, planning, preparing
from provena_desktop.library.gathering import hashes_of
from provena_desktop.model.errors import Unreadable

CORRECTION = title("OTHER", 1, 2, size=0.04)


def marked(desk, **how):
    desk.put("kept.mp4", crf=18)
    desk.put("marked.mp4", **how)
    desk.scan()
    desk.mark("drop", "marked.mp4")
    return desk / "marked.mp4"


@contextmanager
def changed_for_a_while(path, other=None):
    before, data = path.stat(), path.read_bytes()
    for written in other or data[:-1] + bytes([data[-1] ^ 1]), data:
        path.write_bytes(written)
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        if written is not data:
            yield


def test_a_dry_run_compares_the_frames_of_the_scanned_bytes_so_that_applying_only_hashes(desk, monkeypatch):
    path = marked(desk)
    with changed_for_a_while(path):
        assert "could not be checked" in desk.run("apply").output
    assert not desk.library.inventory().differences
    assert "1 file to move" in desk.run("apply").output
    monkeypatch.setattr(checking._Inspector, "inspect", None)
    with changed_for_a_while(desk / "kept.mp4"):
        desk.apply(status=1)
    desk.run("scan", "--retry", desk.footage)
    desk.apply()
    assert set(desk.on_disk()) == {"kept.mp4"}


def test_a_difference_is_accepted_only_once_it_has_been_shown(desk):
    path = marked(desk, edit=CORRECTION)
    desk.run("settings", "--workers", 2)
    assert "a picture that differs" in desk.apply("--accept-loss", path, status=1)
    assert "a picture that differs" in desk.run("apply").output
    desk.apply("--accept-loss", path)


@pytest.mark.slow
def test_nothing_is_kept_of_a_check_during_which_a_file_or_its_matches_changed(desk):
    path = marked(desk)
    gatherer = planning.fresh_gatherer(desk.library, Job())
    (pair,) = preparing.unverified(gatherer, planning.plan(desk.library, Job()).moving)
    with desk.library.database.write() as transaction:
        matches.remove(transaction, matches.load_among(transaction, gatherer.inventory.contents))
    preparing.prepare(desk.library, Job(), gatherer, [pair], lambda *_: None)
    assert not desk.library.inventory().differences

    def decode():
        with changed_for_a_while(path):
            return []

    hashes = hashes_of(gatherer.inventory, pair.dropped, pair.kept)
    assert vouched(decode, hashes) == ([], path)
    with pytest.raises(Unreadable, match="has changed"):
        only_if_vouched(decode, hashes)


def test_a_file_that_passes_for_its_keeper_during_a_dry_run_is_still_held(desk):
    path = marked(desk, edit=CORRECTION, crf=12)
    padding = path.stat().st_size - len(kept := (desk / "kept.mp4").read_bytes())
    with changed_for_a_while(path, kept + padding.to_bytes(4) + b"free" + bytes(padding - 8)):
        assert "1 file to move" in desk.run("apply").output
    desk.apply(status=1)
    assert len(desk.on_disk()) == 2
