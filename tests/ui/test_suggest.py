import shutil

from clips import make_clip
from exports import export
from ui.user import cells

from provena_desktop.model.rules.toss_ups import Prefer


def test_files_with_one_name_are_told_apart_and_can_be_dropped_from_one_folder(footage, launch_scanned):
    (footage / "backup").mkdir()
    shutil.copy(footage / "camera/alone.mp4", footage / "backup")
    user = launch_scanned()
    user.press("Ctrl+G")
    dialog = user.front
    dialog.options.where.choose(footage / "camera")
    user.settle()
    rows = {row[0]: (row[1], row[4]) for row in cells(dialog.table)}
    assert rows == {"alone.mp4": ("camera", "backup"), "dunes.mp4": ("camera", "exports")}


def test_toss_ups_are_listed_and_settled_in_a_batch(footage, launch_scanned, tmp_path):
    master = make_clip(tmp_path / "master.mp4", 7, 4, crf=14)
    export(master, footage / "large.mp4", crf=22)
    export(master, footage / "small.mp4", crf=22.3)
    user = launch_scanned()
    user.press("Ctrl+G")
    dialog = user.front
    assert [{row[0], row[3]} for row in cells(dialog.toss_ups)] == [{"large.mp4", "small.mp4"}]
    dialog.preference.choose(Prefer.SMALLER)
    user.settle()
    assert not dialog.toss_ups.items
    user.click("Take these marks")
    assert (user.marks["large.mp4"], user.marks["small.mp4"]) == ("drop", "keep")
