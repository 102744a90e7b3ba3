"""Dropping whole folders, with files of any type."""

import errno
import os
import random
import shutil
from itertools import count

import pytest
from desk import contents
from planting import dying_at, names, plant, snapshot, twice

from provena_desktop.files import moving
from provena_desktop.jobs.job import Job
from provena_desktop.library.apply import applying, history, planning
from provena_desktop.library.clearing.marking import mark_folder
from provena_desktop.library.following import add_folder
from provena_desktop.model.files import Decision, Mark

BUNDLE = {"Talk.screenflow/Media/a.mov": "a", "Talk.screenflow/doc.dat": "doc", "Talk.screenflow/Empty/": ""}
CARD = {"AVCHD/BDMV/STREAM/00001.MTS": "stream", "AVCHD/BDMV/INDEX.BDM": "index", "AVCHD/BDMV/CLIPINF/00001.CPI": "cpi"}
FRAMES = {f"render/frame{number:04}.png": f"frame {number}" for number in range(8)}
STREAM = {"hls/a.m3u8": "#EXTM3U\n#EXT-X-VERSION:3\n1.m4s\n2.m4s\n", "hls/1.m4s": "one", "hls/2.m4s": "two"}
MATES = {"IMG_1.jpg": "developed", "IMG_1.cr2": "raw", "IMG_1.xmp": "tags"}


def dropped(desk, tree, folder="backup"):
    plant(desk.footage, tree)
    add_folder(desk.library, desk.footage)
    mark_folder(desk.library, Job(), desk / folder, Decision.DROP)


def carry_out(desk, planned=None):
    return applying.apply(desk.library, Job(), planned or planning.plan(desk.library, Job()), desk.quarantine)


def undo(desk):
    return history.undo(desk.library, Job(), desk.library.batches()[0])


def test_a_folder_goes_whole_and_comes_back_as_it_was(desk):
    desk.put("main/clip.mp4")
    desk.put("backup/day 1/renamed.mp4")
    own = {
        "backup/day 1/renamed.srt": "words",
        "backup/.DS_Store": "x",
        "backup/empty/inner/": "",
        "backup/to": "-> day 1",
    }
    plant(
        desk.footage,
        twice({"notes.txt": "notes", ".hidden": "h", "cache/x": "x", "void": ""}) | own | {"main/s": "words"},
    )
    (desk / "backup/empty").chmod(0o750)
    desk.run("scan", "--exact", desk.footage)
    before = snapshot(desk.footage)
    assert "6 files" in desk.run("mark", "drop", desk / "backup").output
    assert {row["held"] for row in desk.rows("decisions")} == {""}
    assert len(desk.decisions()) == 6
    desk.apply()
    assert not (desk / "backup").exists()
    assert (list(desk.files()), desk.decisions(), len(desk.rows("quarantine"))) == (["main/clip.mp4"], {}, 7)
    desk.run("undo")
    assert snapshot(desk.footage) == before
    assert (len(desk.files()), desk.decisions(), list(desk.quarantine.iterdir())) == (2, {}, [])
    assert [row["state"] for row in desk.rows("history")] == ["undone"]


@pytest.mark.slow
def test_a_lesser_copy_goes_with_its_folder(desk):
    desk.put("main/a.mp4")
    desk.put("backup/a small.mp4", size=(160, 90))
    plant(desk.footage, {"main/a.srt": "words", "backup/a small.srt": "words", "backup/Thumbs.db": "x"})
    desk.scan()
    desk.mark("drop", "backup")
    desk.apply()
    assert names(desk.footage) == {"main/a.mp4", "main/a.srt"}
    assert not (desk / "backup").exists()
    desk.run("undo")
    desk.mark("keep", "backup/a small.srt")
    desk.mark("drop", "backup")
    for name in "backup/a small.vtt", "main/a.vtt":
        (desk / name).write_text("later")
    desk.apply()
    assert names(desk / "backup") == {"a small.srt", "a small.vtt", "Thumbs.db"}


def test_a_followed_folder_goes_to_the_trash_and_comes_back(desk):
    plant(desk.footage, twice({"a/b.txt": "b"}))
    before = snapshot(desk.footage)
    for name in "main", "backup":
        add_folder(desk.library, desk / name)
    desk.mark("drop", "backup")
    desk.run("apply", "--yes")
    assert not (desk / "backup").exists()
    desk.run("undo")
    assert snapshot(desk.footage) == before


def test_a_folder_of_empty_folders_goes(desk):
    dropped(desk, {"backup/a/b/": "", "other.txt": "x"})
    before = snapshot(desk.footage)
    desk.apply()
    assert not (desk / "backup").exists()
    desk.run("undo")
    assert snapshot(desk.footage) == before


def test_the_only_copy_stays_until_its_loss_is_accepted(desk):
    dropped(desk, twice({"a.txt": "a"}) | {"backup/own/b.txt": "b", "backup/own/.DS_Store": "x"})
    assert "bytes that no file that stays has" in desk.apply(status=1)
    assert names(desk / "backup") == {"own/b.txt", "own/.DS_Store"}
    desk.apply("--accept-loss", desk / "backup/own/b.txt")
    assert not (desk / "backup").exists()
    desk.run("quarantine", "empty", "--yes")
    assert not list(desk.quarantine.iterdir())


def test_two_folders_do_not_go_for_each_other(desk):
    desk.put("main/a.mp4")
    desk.put("backup/a.mp4")
    plant(desk.footage, twice({"a.txt": "a"}))
    desk.run("scan", "--exact", desk.footage)
    desk.mark("drop", "main", "backup")
    assert "is to be dropped too" in desk.apply(status=1)
    assert len(names(desk.footage)) == 4


@pytest.mark.parametrize("keeper", ["tmp/a.txt", ".Trash-0/files/a.txt", "Old.screenflow/a.txt", "main/.a.txt"])
def test_a_keeper_must_lie_in_a_lasting_place(desk, keeper):
    dropped(desk, {"backup/a.txt": "a", keeper: "a"})
    assert not carry_out(desk).moved


def test_a_link_back_is_no_keeper(desk):
    plant(desk.footage, {"backup/a.txt": "a", "backup/b.txt": "b", "main/a.txt": "-> ../backup/a.txt"})
    os.link(desk / "backup/b.txt", desk / "main/b.txt")
    dropped(desk, {})
    assert not carry_out(desk).moved


@pytest.mark.parametrize("link", ["../backup/in/a.txt", "../backup/in", "../backup/via/a.txt"])
def test_a_link_from_outside_does_not_break(desk, link):
    dropped(desk, twice({"in/a.txt": "a", "b.txt": "b"}) | {"backup/via": "-> in", "edit/link": f"-> {link}"})
    carry_out(desk)
    assert (desk / "edit/link").exists()
    assert (desk / "backup/in/a.txt").exists()
    assert not (desk / "backup/b.txt").exists()


def test_what_was_added_changed_kept_or_protected_stays(desk):
    plant(desk.footage, twice({name: name for name in ("goes", "changed", "kept", "inner/kept", "safe/a", "later")}))
    add_folder(desk.library, desk.footage)
    desk.run("folders", "protect", desk / "backup/safe")
    desk.mark("keep", "backup/kept", "backup/inner")
    desk.mark("drop", "backup")
    desk.mark("keep", "backup/later")
    (desk / "backup/changed").write_text("goes")
    (desk / "backup/added").write_text("goes")
    assert "changed after it was marked" in desk.apply(status=1)
    assert names(desk / "backup") == {"changed", "added", "kept", "inner/kept", "safe/a", "later"}
    assert set(desk.decisions().values()) == {"keep"}
    desk.mark("clear", "backup")
    assert not desk.decisions()
    assert "protected" in desk.run("mark", "drop", desk / "backup/safe", status=1).output
    assert "not in the library" in desk.run("mark", "drop", desk.top, status=1).output


def rot(path):
    status = path.stat()
    path.write_text("?" * status.st_size)
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda desk, drop: rot(desk / "main/a.txt"),
        lambda desk, drop: rot(desk / "backup/a.txt"),
        lambda desk, drop: (desk / "main/a.txt").unlink(),
        lambda desk, drop: desk.mark("drop", "main"),
        lambda desk, drop: desk.mark("clear", "backup"),
        lambda desk, drop: desk.run("folders", "protect", desk / "backup"),
        lambda desk, drop: desk.library.set_marks({drop.file.id: Mark(Decision.KEEP)}),
        lambda desk, drop: (shutil.rmtree(desk / "main"), (desk / "main").symlink_to("backup")),
    ],
)
def test_the_disk_and_the_marks_are_checked_at_the_move(desk, meanwhile):
    dropped(desk, twice({"a.txt": "a"}))
    planned = planning.plan(desk.library, Job())
    meanwhile(desk, *planned.moving)
    assert len(carry_out(desk, planned).held) == 1
    assert (desk / "backup/a.txt").exists()


@pytest.mark.parametrize("unit", [BUNDLE, CARD, FRAMES, STREAM, MATES], ids=lambda unit: next(iter(unit)))
def test_a_set_goes_whole_or_not_at_all(desk, unit):
    dropped(desk, twice(unit))
    before = snapshot(desk / "backup")
    assert not carry_out(desk).held
    assert not (desk / "backup").exists()
    desk.run("undo", "--file", desk / "backup" / next(iter(unit)))
    assert snapshot(desk / "backup") == before
    desk.mark("drop", "backup")
    (desk / "main" / list(unit)[1]).unlink()
    carry_out(desk)
    assert snapshot(desk / "backup") == before


def test_a_bundle_needs_its_paths_intact_and_all_of_it_marked(desk):
    dropped(desk, twice(BUNDLE))
    (desk / "main/Talk.screenflow/doc.dat").rename(desk / "main/doc.dat")
    assert not carry_out(desk).moved
    (desk / "main/doc.dat").rename(desk / "main/Talk.screenflow/doc.dat")
    desk.mark("clear", "backup")
    desk.mark("drop", "backup/Talk.screenflow/Media", "backup/Talk.screenflow/Empty")
    assert not carry_out(desk).moved
    assert (desk / "backup/Talk.screenflow/Empty").exists()


def test_a_bundle_that_stays_keeps_what_it_links_to(desk):
    bundle = {"backup/Talk.screenflow/own": "only here", "backup/Talk.screenflow/a": "-> ../a.wav"}
    dropped(desk, twice({"a.wav": "a"}) | bundle)
    assert not carry_out(desk).moved
    assert (desk / "backup/Talk.screenflow/a").exists()


def test_a_set_comes_back_if_one_file_cannot_follow(desk, monkeypatch):
    dropped(desk, twice(CARD))
    before, move = contents(desk.footage), moving.move

    def stuck(source, *more):
        if source == desk / "backup/AVCHD/BDMV/STREAM/00001.MTS":
            raise OSError(errno.EBUSY, "busy")
        move(source, *more)

    monkeypatch.setattr(moving, "move", stuck)
    assert len(carry_out(desk).held) == 3
    assert (contents(desk.footage), contents(desk.quarantine)) == (before, {})


def test_a_clip_and_its_sidecar_do_not_part(desk):
    alike = {"backup/a.srt": "a", "main/a.srt": "a", "backup/b.mp4": "b", "main/b.mp4": "b"}
    dropped(desk, alike | {"backup/a.mp4": "only here", "backup/b.srt": "only here too"})
    assert not carry_out(desk).moved


def test_emptying_checks_the_keepers_again(desk):
    dropped(desk, twice(BUNDLE | {"moved": "m", "rotted": "r", "marked/a": "k"}))
    carry_out(desk)
    (desk / "main/moved").rename(desk / "elsewhere")
    rot(desk / "main/rotted")
    (desk / "main/Talk.screenflow/doc.dat").unlink()
    desk.mark("drop", "main/marked")
    desk.run("quarantine", "empty", "--yes", status=1)
    assert set(contents(desk.quarantine).values()) == {b"r", b"k", b"a", b"doc"}


@pytest.mark.parametrize("has_library", [True, False])
def test_a_quarantine_brings_its_removed_folders_back(desk, desks, has_library):
    dropped(desk, twice({"a/b/c.txt": "c", "d.txt": "d"}))
    before = contents(desk.footage)
    carry_out(desk)
    (desk if has_library else desks()).run("quarantine", "restore", desk.quarantine)
    assert (contents(desk.footage), list(desk.quarantine.iterdir())) == (before, [])


def kill_each_step(desk, steps):
    dropped(desk, twice(BUNDLE) | {"backup/link": "-> gone", "backup/.DS_Store": "x"})
    before = snapshot(desk.footage)
    for number, step in enumerate(steps):
        with dying_at(step) as died:
            carry_out(desk)
        if number % 2:
            for batch in desk.library.interrupted():
                assert not applying.finish(desk.library, Job(), batch).held
                assert not (desk / "backup").exists()
        with dying_at(step):
            desk.library.batches() and undo(desk)
        assert not (desk.library.batches() and undo(desk).left), step
        assert (snapshot(desk.footage), contents(desk.quarantine)) == (before, {}), step
        if not died:
            return
        mark_folder(desk.library, Job(), desk / "backup", Decision.DROP)


@pytest.mark.parametrize("stride", [30, pytest.param(5, marks=pytest.mark.slow)])
def test_a_kill_loses_nothing(desk, stride):
    kill_each_step(desk, count(stride // 3, stride))


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (1, 2))])
def test_whatever_is_dropped_each_content_stays_and_undo_restores_the_tree(desk, seed):
    chance = random.Random(seed)
    places = ["", "in/", "in/deep/", "tmp/", "X.screenflow/", ".git/"]
    files = ["a.mp4", "a.srt", "b.jpg", "b.cr2", "c.txt", "Thumbs.db", "empty/"]
    tree = {chance.choice(places) + chance.choice(files): str(chance.randrange(8)) for _ in range(10)}
    tree = twice(tree, "a", "b", "c", "a/old")
    tree = {name: text if chance.random() < 0.9 else name for name, text in tree.items() if chance.random() < 0.95}
    dropped(desk, tree, "b")
    before = snapshot(desk.footage)

    def held():
        return {data for name, data in contents(desk.footage).items() if not name.endswith("Thumbs.db")}

    wanted = held()
    for folder in chance.sample(["a", "a/old", "c"], 3):
        carry_out(desk)
        desk.mark("drop", *[folder] * (desk / folder).exists() or ["."])
    carry_out(desk)
    assert held() == wanted
    assert desk.library.batches()
    for batch in desk.library.batches():
        history.undo(desk.library, Job(), batch)
    assert snapshot(desk.footage) == before


def test_the_mount_point_of_an_unplugged_drive_stays_with_its_marks(desk):
    plant(desk.footage, twice({"a.txt": "a"}))
    for name in "main", "backup":
        add_folder(desk.library, desk / name)
    desk.mark("drop", "backup")
    planned = planning.plan(desk.library, Job())
    (desk / "backup").rename(desk.top / "unplugged")
    (desk / "backup").mkdir()
    carry_out(desk, planned)
    assert "cannot be reached" in desk.apply(status=1)
    (desk / "backup").rmdir()
    (desk.top / "unplugged").rename(desk / "backup")
    assert len(carry_out(desk).moved) == 1


def test_a_followed_folder_comes_back_though_the_last_scan_is_out_of_date(desk):
    for name in "main/a.mp4", "backup/a.mp4", "backup/deleted.mp4":
        desk.put(name)
    desk.run("scan", "--exact", desk / "main", desk / "backup")
    (desk / "backup/deleted.mp4").unlink()
    desk.mark("drop", "backup")
    carry_out(desk)
    assert not undo(desk).left
    assert names(desk / "backup") == {"a.mp4"}


def test_a_project_goes_with_its_media_only_for_a_copy_of_both(desk):
    project = '<mlt><producer id="a"><property name="resource">{}</property></producer></mlt>'
    dropped(desk, twice({"edit.mlt": project.format("media/a.wav"), "media/a.wav": "a"}))
    desk.mark("keep", "backup/edit.mlt")
    assert "the project edit.mlt uses it" in desk.apply(status=1)
    desk.mark("drop", "backup/edit.mlt")
    planned = planning.plan(desk.library, Job())
    (desk / "new.mlt").write_text(project.format(desk / "backup/media/a.wav"))
    assert [drop.file.path.name for drop in carry_out(desk, planned).held] == ["a.wav"]
    undo(desk)
    (desk / "new.mlt").rename(desk.top / "new.mlt")
    desk.mark("drop", "backup")
    assert [move.source.name for move in carry_out(desk).moved] == ["a.wav", "edit.mlt"]
    (desk.top / "new.mlt").rename(desk / "new.mlt")
    assert "the project new.mlt uses it" in desk.run("quarantine", "empty").output
