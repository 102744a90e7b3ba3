"""The ways in which duplicate finders have lost footage."""

import os
import random
import shutil

import av
import pytest
from clips import join_clips, make_clip, piece, title
from desk import contents
from platforms import native, not_on_windows
from remux import remux

from provena_desktop.jobs.job import Job
from provena_desktop.library.apply import applying, planning
from provena_desktop.model import spans
from provena_desktop.model.rules.plan import Hold
from provena_desktop.model.spans import Span


@pytest.fixture
def twins(desk):
    desk.put("a.mp4")
    desk.put("backup/a.mp4")
    desk.scan()
    return desk


def test_one_stays_when_every_file_is_marked_drop(desk):
    desk.put("a.mp4")
    desk.put("b.mp4")
    desk.put("small.mp4", size=(160, 90), crf=30)
    desk.scan()
    desk.mark("drop", "a.mp4", "b.mp4", "small.mp4")
    assert "a.mp4 stays" in desk.apply(status=1)
    assert set(desk.on_disk()) == {"a.mp4"}


def test_no_file_is_its_own_duplicate(desk):
    desk.put("day 1/a.mp4")
    (desk / "shortcut").symlink_to("day 1")
    (desk / "alias.mp4").symlink_to("day 1/a.mp4")
    (link := desk.top / "link").symlink_to(desk.footage)
    desk.run("scan", desk / "day 1", desk.footage, desk.footage, link, link / "shortcut")
    assert list(desk.files()) == ["day 1/a.mp4"]
    assert not desk.pairs()
    desk.mark("drop", "alias.mp4")
    desk.apply(status=1)
    assert (desk / "day 1/a.mp4").exists()


def test_hard_links_are_one_file_and_free_nothing(desk):
    os.link(desk.put("a.mp4"), desk / "link.mp4")
    desk.scan()
    assert not desk.pairs()
    desk.put("copy.mp4")
    desk.scan()
    desk.mark("drop", "link.mp4")
    assert "Moved 1 file (0 bytes)" in desk.apply()
    assert set(desk.on_disk()) == {"a.mp4", "copy.mp4"}


def change_unnoticed(path):
    before, data = path.stat(), bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    path.write_bytes(data)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def link_to_the_dropped(path):
    path.unlink()
    path.symlink_to("../a.mp4")


MISHAPS = {
    "deleted": lambda path: path.unlink(),
    "unplugged": lambda path: path.parent.rename(path.parents[2] / "elsewhere"),
    "saved over": lambda path: make_clip(path, 2, 1),
    "replaced by a link": link_to_the_dropped,
}


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_drop_is_held_if_its_keeper_fails_after_the_plan(twins, mishap):
    twins.mark("drop", "a.mp4")
    planned = planning.plan(twins.library, Job())
    assert len(planned.moving) == 1
    MISHAPS[mishap](twins / "backup/a.mp4")
    applied = applying.apply(twins.library, Job(), planned, twins.quarantine)
    assert [drop.hold for drop in applied.held] == [Hold.LOSS]
    assert native("backup/a.mp4 is missing or has changed") in applied.held[0].why_held
    assert (twins / "a.mp4").exists()


@pytest.mark.parametrize("how", [{}, {"size": (160, 90), "crf": 30}], ids=["exact", "copy"])
def test_a_keeper_that_has_rotted_is_called_damaged_and_no_accepted_loss_drops_its_copy(desk, how):
    desk.put("kept.mp4")
    desk.put("marked.mp4", **how)
    desk.scan()
    desk.mark("drop", "marked.mp4")
    change_unnoticed(desk / "kept.mp4")
    for words in [], ["--accept-loss", desk / "marked.mp4"]:
        said = desk.apply(*words, status=1)
        assert "damaged on disk, so this may be the only good one" in said
        assert "--accept-loss" not in said
        desk.scan()
        assert not desk.pairs()
        assert "damaged on disk" in desk.files()["kept.mp4"]["problem"]
    assert len(desk.on_disk()) == 2


@pytest.mark.parametrize("save", [MISHAPS["saved over"], change_unnoticed])
def test_new_work_over_a_marked_file_stays_and_loses_the_mark(twins, save):
    twins.mark("drop", "a.mp4")
    save(twins / "a.mp4")
    before = twins.on_disk()
    assert "lost its mark" in twins.apply(status=1)
    assert twins.on_disk() == before
    assert not twins.decisions()


def test_files_that_differ_only_in_the_middle_are_not_exact(desk):
    ends = random.Random(1).randbytes(2**20)
    for name, middle in {"a": b"1", "b": b"2", "c": b"1"}.items():
        (desk / f"{name}.braw").write_bytes(ends + middle + ends)
    desk.scan()
    assert desk.pairs() == {("a.braw", "c.braw", "exact")}
    assert desk.suggested("exact") == {"c.braw"}
    desk.apply()
    assert set(desk.on_disk()) == {"a.braw", "b.braw"}


def test_files_dropped_for_each_other_leave_one(desk):
    remux(desk.put("a.mp4"), desk / "b.mp4")
    desk.scan()
    desk.mark("drop", "a.mp4")
    first = planning.plan(desk.library, Job())
    desk.mark("clear", "a.mp4")
    desk.mark("drop", "b.mp4")
    second = planning.plan(desk.library, Job())
    desk.mark("drop", "a.mp4")
    for planned in second, first:
        assert len(planned.moving) == 1
        assert not applying.apply(desk.library, Job(), planned, desk.quarantine).moved
    desk.apply(status=1)
    assert len(desk.on_disk()) == 1


def test_drops_that_are_checked_ahead_are_judged_alike(desk):
    desk.run("settings", "--workers", 3)
    for seed in 1, 2, 3:
        desk.put(f"{seed}.mp4", seed, crf=18)
        desk.put(f"{seed} copy.mp4", seed, edit=title("OTHER", 1, 2, size=0.04) if seed == 2 else None)
    desk.scan()
    desk.mark("drop", *(f"{seed} copy.mp4" for seed in (1, 2, 3)))
    desk.apply(status=1)
    assert set(desk.on_disk()) == {"1.mp4", "2.mp4", "2 copy.mp4", "3.mp4"}


def test_overlaps_do_not_chain(desk):
    for first, name in enumerate("abc"):
        join_clips(desk / f"{name}.mp4", [piece(first, 3), piece(first + 1, 3)])
    desk.scan()
    assert sorted(map(sorted, desk.groups())) == [["a.mp4", "b.mp4"], ["b.mp4", "c.mp4"]]


def test_a_clip_in_two_longer_videos_shows_under_both(desk):
    desk.put("clip.mp4", 1, 3, start=2, crf=28)
    join_clips(desk / "one.mp4", [piece(2, 3), piece(1, 3, start=2)], crf=18)
    join_clips(desk / "two.mp4", [piece(1, 3, start=2), piece(3, 3)], crf=18)
    desk.scan()
    assert {"clip.mp4", "one.mp4"} in desk.groups()
    assert {"clip.mp4", "two.mp4"} in desk.groups()
    assert desk.suggested() == {"clip.mp4"}


def test_a_compilation_with_seconds_of_its_own_is_not_suggested(desk):
    desk.put("a.mp4", 1, crf=18)
    desk.put("b.mp4", 2, crf=18)
    join_clips(desk / "reel.mp4", [piece(1, 4), piece(3, 1.5), piece(2, 4)], crf=28)
    desk.scan()
    assert "reel.mp4" not in desk.suggested()
    desk.mark("keep", "a.mp4", "b.mp4")
    desk.mark("drop", "reel.mp4")
    assert "footage that no file that stays holds at 0:04" in desk.apply(status=1)
    assert "1 file to move" in desk.apply("--accept-loss", desk / "reel.mp4")
    assert set(desk.on_disk()) == {"a.mp4", "b.mp4"}


def test_a_corrected_title_holds_the_move_and_says_where(desk):
    make_clip(desk / "v1.mp4", 1, edit=title("DAY 12", start=2, end=3), size=(640, 360))
    make_clip(desk / "v2.mp4", 1, edit=title("DAY 13", start=2, end=3), size=(640, 360))
    desk.scan()
    desk.mark("drop", "v1.mp4")
    assert "a picture that differs from the file that stays at 0:02" in desk.apply(status=1)
    assert len(desk.on_disk()) == 2
    assert not desk.suggested() & {"v2.mp4"}


def test_files_that_differ_in_sound_are_not_suggested(desk):
    desk.put("english.mp4", sound=1)
    desk.put("french.mp4", sound=2)
    desk.scan()
    assert desk.pairs() == {("english.mp4", "french.mp4", "copy")}
    assert not desk.suggested()


def test_subtitles_extra_tracks_and_proxies_are_not_suggested(desk):
    desk.put("master.mp4", sound=1, crf=16)
    desk.put("subtitled.mp4", sound=1, crf=28, subtitles="Hello")
    desk.put("dubbed.mp4", sound=(1, 2), crf=29)
    desk.put("Proxies/master.mp4", sound=1, size=(160, 90))
    desk.put("small.mp4", sound=1, size=(160, 90), crf=30)
    desk.scan()
    assert desk.suggested() == {"small.mp4"}


def test_a_protected_file_cannot_be_dropped(twins):
    twins.mark("drop", "backup/a.mp4")
    twins.run("folders", "protect", twins / "backup")
    assert "protected" in twins.apply(status=1)
    assert "protected" in twins.run("mark", "drop", twins / "backup/a.mp4", status=1).output
    twins.mark("clear", "backup/a.mp4")
    assert twins.suggested() == {"a.mp4"}


def test_an_offline_file_never_counts_as_staying(desk):
    desk.put("a.mp4")
    (drive := desk.top / "drive").mkdir()
    shutil.copy(desk / "a.mp4", drive)
    desk.run("scan", desk.footage, drive)
    (drive / "a.mp4").unlink()
    assert not desk.suggested()
    desk.mark("drop", "a.mp4")
    desk.apply(status=1)
    assert set(desk.on_disk()) == {"a.mp4"}


@pytest.mark.parametrize("seed", [pytest.param(0, marks=pytest.mark.slow), 1])
def test_random_marks_lose_no_second_and_undo_restores_every_byte(desk, seed):
    chance, shown, moved = random.Random(seed), {}, 0
    for number in range(9):
        source, start, seconds = chance.choice([1, 2]), chance.choice([0, 2, 3]), chance.choice([3, 6])
        desk.put(name := f"{number % 3}/{number}.mp4", source, seconds, start=start, crf=chance.choice([20, 26]))
        shown[name] = source, Span(start, start + seconds)
    desk.scan()
    before = desk.on_disk()
    for share in 0.4, 0.7, 1.0:
        desk.mark("clear", *shown)
        desk.mark("drop", *chance.sample(list(shown), round(share * len(shown))))
        applied = applying.apply(desk.library, Job(), planning.plan(desk.library, Job()), desk.quarantine)
        left = [shown[name] for name in desk.on_disk()]
        for source, span in shown.values():
            assert not spans.subtract([span], [kept.widened(0.5) for own, kept in left if own == source])
        moved += len(applied.moved)
        desk.run("undo", status=0 if applied.moved else 1)
        assert desk.on_disk() == before
        assert not contents(desk.quarantine)
    assert moved > 5


def test_a_second_video_track_is_a_loss(desk):
    front, back = desk.put("front.mp4", 1), make_clip(desk.top / "back.mp4", 2, 4)
    with av.open(str(desk / "both.mkv"), "w") as both, av.open(str(front)) as one, av.open(str(back)) as other:
        for source, stream in [(each, both.add_stream_from_template(each.streams.video[0])) for each in (one, other)]:
            for packet in (packet for packet in source.demux() if packet.size):
                packet.stream = stream
                both.mux(packet)
    desk.scan()
    assert ("both.mkv", "front.mp4", "copy") in desk.pairs()
    desk.mark("drop", "both.mkv")
    assert "picture track 2" in desk.apply(status=1)


def test_protection_reaches_through_links_and_into_editors_libraries(desk):
    names = "linked.mp4", "day 1/a.mp4", "Cut.fcpbundle/Original Media/a.mp4"
    for name in *names, "spare.mp4":
        desk.put(name)
    (masters := desk.top / "masters").mkdir()
    for name in "linked.mp4", "day 1":
        (masters / name).symlink_to(desk / name)
    desk.run("folders", "add", masters)
    desk.run("folders", "protect", masters)
    desk.scan()
    assert desk.suggested() == {"spare.mp4"}
    for name in names:
        assert "protected" in desk.run("mark", "drop", desk / name, status=1).output


@not_on_windows("has no freedesktop.org trash")
def test_undo_does_not_take_another_file_of_that_name_from_the_trash(desk, own_home):
    for card in "keep", "a", "b":
        desk.put(f"{card}/clip.mp4")
    desk.scan()
    for card in "ab":
        shutil.rmtree(own_home / "data/Trash", ignore_errors=True)
        desk.mark("drop", f"{card}/clip.mp4")
        desk.run("apply", "--yes")
    desk.run("undo", 1, status=1)
    desk.run("undo", 2)
    assert set(desk.on_disk()) == {"keep/clip.mp4", "b/clip.mp4"}


def test_an_unplugged_drive_takes_no_quarantine_and_widens_no_accepted_loss(desk):
    desk.put("sharp.mp4", crf=18)
    make_clip((drive := desk.top / "drive") / "small.mp4", 1, 4, size=(160, 90))
    desk.run("scan", desk.footage, drive)
    desk.mark("drop", "sharp.mp4")
    (drive / "small.mp4").rename(desk.top / "unplugged")
    assert "offline" in desk.run("apply", "--yes", "--quarantine", drive, status=1).output
    desk.apply("--accept-loss", desk / "sharp.mp4", status=1)
    assert set(desk.on_disk()) == {"sharp.mp4"}


def test_a_date_out_of_range_stops_nothing(desk):
    os.utime(desk.put("a.mp4"), (0, 2**33 + 2**31))
    desk.put("b.mp4")
    desk.scan()
    assert desk.pairs() == {("a.mp4", "b.mp4", "exact")}
