"""What lies beside a clip goes, stays and comes back with it."""

import os

import pytest
from exports import export

from provena_desktop.model.xmp import read_xmp


@pytest.fixture
def twins(desk):
    for folder in "keep", "drop":
        desk.put(f"{folder}/a.mp4")
        (desk / f"{folder}/a.en.srt").write_text("Hello")
    desk.scan()
    desk.mark("drop", "drop/a.mp4")
    return desk


def test_a_companion_that_the_keeper_has_too_moves_and_comes_back_with_its_clip(twins):
    before = twins.on_disk()
    assert "with: a.en.srt" in twins.apply()
    assert set(twins.on_disk()) == {"keep/a.mp4", "keep/a.en.srt"}
    twins.run("undo")
    assert twins.on_disk() == before


def test_another_companion_is_named_as_a_loss_and_stays_when_that_is_accepted(twins):
    (twins / "drop/a.en.srt").write_text("Hello, corrected")
    assert "a.en.srt" in twins.apply(status=1)
    assert len(twins.on_disk()) == 4
    twins.apply("--accept-loss", twins / "drop/a.mp4")
    assert set(twins.on_disk()) == {"keep/a.mp4", "keep/a.en.srt", "drop/a.en.srt"}


def test_a_companion_that_another_clip_needs_stays(twins):
    twins.put("drop/a.mov", 2)
    twins.apply()
    assert set(twins.on_disk()) == {"keep/a.mp4", "keep/a.en.srt", "drop/a.mov", "drop/a.en.srt"}


@pytest.mark.parametrize("keepers_own", ["Hello", "Changed"])
def test_a_quarantined_companion_is_deleted_only_while_the_keeper_has_the_same(twins, keepers_own):
    twins.apply()
    (twins / "keep/a.en.srt").write_text(keepers_own)
    twins.run("quarantine", "empty", "--yes", status=int(keepers_own != "Hello"))
    assert [path.read_text() for path in twins.quarantine.rglob("*.srt")] == ["Hello"] * (keepers_own != "Hello")


def test_of_two_copies_the_one_with_companions_is_kept(desk):
    desk.put("a.mp4")
    desk.put("later/and deeper/a.mp4")
    (desk / "later/and deeper/a.xmp").write_text("notes")
    desk.scan()
    assert desk.suggested("exact") == {"a.mp4"}


def test_a_file_managers_tags_are_not_lost_with_an_identical_file(desk):
    desk.put("a.mp4")
    try:
        os.setxattr(desk.put("later/a.mp4"), "user.xdg.tags", b"wedding")
    except (AttributeError, OSError):
        pytest.skip("this file system has no extended attributes")
    os.setxattr(desk / "a.mp4", "user.xdg.origin.url", b"bookkeeping")
    desk.scan()
    desk.mark("drop", "later/a.mp4")
    assert "user.xdg.tags" in desk.apply(status=1)
    desk.mark("clear", "later/a.mp4")
    assert desk.suggested() == {"a.mp4"}


@pytest.fixture
def tagged(desk, stock):
    desk.put("plain.mp4")
    export(stock(), desk / "tagged.mp4", tags={"title": "Gran's <80th>", "creation_time": "2021-06-01T10:00:00Z"})
    desk.scan()
    desk.mark("drop", "tagged.mp4")
    return desk


def test_tags_can_be_saved_beside_the_keeper_which_is_not_changed(tagged):
    keeper = tagged.on_disk()["plain.mp4"]
    assert "--save-tags" in tagged.apply(status=1)
    tagged.run("apply", "--save-tags")
    assert set(tagged.on_disk()) == {"plain.mp4", "tagged.mp4"}
    tagged.apply("--save-tags")
    left = tagged.on_disk()
    assert (set(left), left["plain.mp4"]) == ({"plain.mp4", "plain.mp4.xmp"}, keeper)
    assert "Gran's <80th>" in {part.content for part in read_xmp(left["plain.mp4.xmp"])}


def test_a_file_is_not_deleted_once_the_sidecar_with_its_tags_has_gone(tagged):
    tagged.apply("--save-tags")
    (tagged / "plain.mp4.xmp").unlink()
    assert "Gran's" in tagged.run("quarantine", "empty", "--yes", status=1).output
    assert list(tagged.quarantine.rglob("tagged.mp4"))


def test_details_line_up_the_parts_and_files_give_the_capture_time(tagged):
    rows = tagged.rows("details", tagged / "plain.mp4", tagged / "tagged.mp4")
    assert [(tagged.name(row["path"]), row["value"]) for row in rows if row["part"] == "title"] == [
        ("tagged.mp4", "Gran's <80th>")
    ]
    assert {"picture", "picture size", "length", "bit rate"} <= {row["part"] for row in rows}
    assert {name: (row["taken"] or "")[:19] for name, row in tagged.files().items()} == {
        "plain.mp4": "",
        "tagged.mp4": "2021-06-01T10:00:00",
    }


def test_what_the_first_release_marked_or_quarantined_is_judged_again(released_desk):
    desk = released_desk
    assert "capture time" in desk.run("quarantine", "empty", "--yes", status=1).output
    assert [path.name for path in desk.quarantine.rglob("*.mp4")] == ["dunes from the phone.mp4"]
    assert "0 videos decoded" in desk.scan()
    assert "title" in desk.apply(status=1)
    assert "lake titled.mp4" in desk.on_disk()
    assert "canyon small.mp4" not in desk.on_disk()
