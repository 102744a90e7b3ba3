from clips import make_clip
from hashes import with_copies, write_shard

from provena_desktop.jobs.job import Job
from provena_desktop.library.datasets.exchanging import import_fingerprints
from provena_desktop.library.review.marking import Wish, take_suggestions


def test_an_edited_clip_is_looked_up_and_not_added(user, tmp_path):
    clip = make_clip(tmp_path / "clip.mp4", 2, seconds=3, start=1, edit=lambda pixels, time: pixels[::-1])
    user.press("Ctrl+5")
    user.click("Choose a file")
    user.pick(clip)
    rows = user.window.lookup.view.lanes.items
    assert {row.file.path.name for row in rows} == {"clip.mp4", "canyon.mp4", "canyon mirrored.mp4"}
    assert rows[1].chips[0].text == "At 0:01.0–0:04.0"
    assert user.library.core.find_file(clip) is None


def test_fingerprints_are_exported_and_imported(user, tmp_path):
    user.choose("Export fingerprints")
    user.front.send.setText(str(tmp_path / "ours"))
    user.click("Export")
    assert "Videos written: 8." in user.text
    user.click("Close")
    user.choose("Import fingerprints")
    user.front.send.setText(str(write_shard(tmp_path / "theirs", with_copies(6))))
    user.click("Import")
    assert "Videos added: 8." in user.text


def test_suggest_gives_the_advice_on_imported_videos_and_does_not_erase_it(user, tmp_path):
    import_fingerprints(user.library.core, Job(), write_shard(tmp_path / "theirs", with_copies(3)))
    take_suggestions(user.library.core, Job(), Wish())
    before = user.marks
    user.wait(lambda: len(user.library.marks) == len(before))
    user.settle().press("Ctrl+G")
    user.click("Take these marks")
    assert (user.marks, before["v0000-cut"]) == (before, "drop")
