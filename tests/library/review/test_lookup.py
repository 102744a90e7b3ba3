import shutil

import pytest
from clips import make_clip


def test_an_edited_clip_is_found_in_every_holder_and_is_not_added(desk):
    desk.put("long.mp4", 1, 8)
    desk.put("twin.mp4", 1, 8)
    desk.put("other.mp4", 2)
    desk.scan()
    clip = make_clip(desk.top / "clip.mp4", 1, 3, start=4, edit=lambda pixels, time: pixels[:, ::-1])
    rows = desk.rows("lookup", clip)
    assert [(row["a"], desk.name(row["b"]), row["kind"]) for row in rows] == [
        (str(clip), "long.mp4", "copy"),
        (str(clip), "twin.mp4", "copy"),
    ]
    assert (rows[0]["b_start"], rows[0]["b_end"]) == pytest.approx((4, 7), abs=0.3)
    assert "mirrored" in rows[0]["changes"]
    assert len(desk.files()) == 3


def test_identical_unknown_and_unreadable_clips(desk):
    outside = shutil.copyfile(desk.put("a.mp4"), desk.top / "same.mp4")
    desk.scan()
    assert [(desk.name(row["b"]), row["kind"]) for row in desk.rows("lookup", outside)] == [("a.mp4", "exact")]
    assert "found in no other file" in desk.run("lookup", desk / "a.mp4").output
    (desk.top / "text.mp4").write_text("text")
    said = desk.run("lookup", desk.top / "text.mp4", desk.top / "gone.mp4", outside, status=1).output
    assert all(words in said for words in ("text.mp4 cannot be read: not a video", "gone.mp4 cannot be read", "exact"))


def test_a_clip_is_sampled_at_the_rate_of_the_library(desk):
    desk.run("settings", "--rate", 8)
    desk.put("long.mp4", 1, 6)
    desk.scan()
    clip = make_clip(desk.top / "clip.mp4", 1, 3, start=2)
    first, again = desk.rows("lookup", clip, shutil.copyfile(clip, desk.top / "again.mp4"))
    assert first["votes"] == again["votes"] > 16


def test_a_clip_is_found_among_imported_videos(desks):
    owner, desk = desks(), desks()
    owner.put("long.mp4", 1, 8)
    owner.scan()
    owner.run("export-fingerprints", owner.top / "send")
    desk.run("import-fingerprints", owner.top / "send")
    [row] = desk.rows("lookup", desk.put("clip.mp4", 1, 4, start=1))
    assert (row["kind"], row["shift"]) == ("similar", pytest.approx(1, abs=0.3))
