import shutil
from html import escape

from platforms import IS_WINDOWS, possible
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from ui.user import cells

from provena_desktop.jobs.job import Job
from provena_desktop.library import relinking
from provena_desktop.library.library import Library
from provena_desktop.library.scan.scanning import scan
from provena_desktop.model.stages import ScanStage
from provena_desktop.model.thresholds import PRESETS
from provena_desktop.ui.state.scanner import Scanner


def test_a_dropped_folder_is_scanned_and_its_odd_names_stay_text(launch, scanned, tmp_path):
    (folder := tmp_path / "card").mkdir()
    for name in "<b>影片 & 🎬.mp4", "-two\nlines \udcff.mp4":
        shutil.copy(scanned / "footage/camera/dunes.mp4", folder / possible(name))
    user = launch()
    assert "Find your duplicate videos, photos and recordings" in user.text
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(folder)])
    drop = QDropEvent(
        QPointF(), Qt.DropAction.MoveAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    )
    user.window.dropEvent(drop)
    user.settle().press("Return")
    user.wait(lambda: user.listed and user.settle().player.panes[1].is_exact)
    names = sorted(lane.split(" · ")[0] for (lane,) in cells(user.view.lanes))
    assert names == ["-two_lines _.mp4" if IS_WINDOWS else "-two\\nlines \\xff.mp4", possible("<b>影片 & 🎬.mp4")]
    tips = "".join(user.view.lanes.model().index(row, 0).data(Qt.ItemDataRole.ToolTipRole) for row in (0, 1))
    assert escape(possible("<b>影片 &")) in tips


def test_a_new_copy_appears_without_disturbing_the_review(user, footage):
    user.review("canyon.mp4")
    user.press("Down", "Right")
    place = user.view.lanes.current.file, user.player.time
    shutil.copy(footage / "camera/alone.mp4", footage / "exports/again.mp4")
    user.wait(lambda: user.sidebar.tiers.buttons[0].text() == "Exact\n2")
    assert (user.view.lanes.current.file, user.player.time) == place
    assert user.view.lanes.hasFocus()


def test_a_scan_can_be_paused_stopped_and_started_again(user, footage):
    scanner, bar = user.window.scanner, user.window.top_bar
    scanner.start()
    bar.pause.click()
    shutil.copy(footage / "camera/alone.mp4", footage / "exports/again.mp4")
    assert (bar.status.text(), bar.pause.text()) == ("Paused", "Resume")
    bar.stop.click()
    user.wait(lambda: scanner.pool.is_idle)
    assert "not watching" in user.text
    user.click("Scan now")
    user.wait(lambda: "10 files · watching" in user.text)


def test_a_failure_is_listed_with_its_cause_and_can_be_retried(user):
    user.click("1 failed")
    files = user.window.library_page.files
    ((name, _, _, status),) = cells(files.table)
    assert (name, status) == ("notes.mov", f"Failed · {user.library.core.failed_files()[0].problem}")
    with user.qtbot.waitSignal(user.library.scan_needed):
        user.click("Retry")


def test_an_offline_folder_keeps_its_groups_and_is_relinked(footage, launch, tmp_path):
    moved = footage.rename(tmp_path / "moved")
    user = launch()
    assert "folders offline: 1" in user.text
    assert "Offline" in cells(user.view.lanes)[0][0]
    user.press("Ctrl+4")
    user.click("Relink")
    user.pick(moved)
    assert cells(user.window.library_page.folders.table)[0][:2] == [str(moved), "Online"]
    assert "Offline" not in cells(user.view.lanes)[0][0]


def test_a_drive_that_is_back_elsewhere_is_offered_in_the_banner(footage, launch, tmp_path, monkeypatch):
    (drive := tmp_path / "F").mkdir()
    back = footage.rename(drive / footage.name)
    monkeypatch.setattr(relinking, "mount_points", lambda: [drive])
    monkeypatch.setattr(relinking, "keeps_inodes", lambda path: False)
    user = launch()
    relinking.note_returned(user.library.core)
    user.wait(lambda: f"seems to be back, at {back}" in user.text)
    user.click("Relink")
    user.wait(lambda: [folder.path for folder in user.library.folders] == [back])
    assert "seems to be back" not in user.text


def test_an_exclusion_takes_files_out_of_their_groups(user):
    user.press("2", "Ctrl+4")
    user.click("Options")
    user.front.exclusions.setPlainText("*mirrored*")
    user.click("Save")
    user.wait(lambda: user.listed == ["bay.mp4"])


def test_a_preset_is_stored(user):
    user.press("Ctrl+L")
    user.click("Strict")
    user.click("Save")
    assert user.library.core.settings().thresholds == PRESETS["strict"]


def test_calibrating_counts_a_dismissed_copy_as_a_false_pair(user):
    user.review("canyon.mp4")
    user.press("N")
    user.choose("Calibrate")
    user.click("Use my marks")
    name, *_, misses, false_pairs = cells(user.front.trials)[0]
    assert name.startswith("Normal · in use")
    assert (misses, false_pairs) == ("0", "1")


def test_files_that_were_passed_over_are_counted_and_searched(user, footage):
    (footage / "FILE0001.CHK").write_bytes((footage / "camera/alone.mp4").read_bytes())
    user.press("Ctrl+4", "F5")
    user.wait(lambda: "The scan passed over 1 file: 1 .chk" in user.text)
    user.click("Look inside them")
    user.wait(lambda: user.library.core.find_file(footage / "FILE0001.CHK") and "passed over" not in user.text)


def test_the_stages_show_what_may_be_missing_until_all_is_read(footage, launch, tmp_path, monkeypatch):
    for name in "new.mp4", "new twin.mp4":
        (footage / name).write_bytes((footage / "camera/alone.mp4").read_bytes() + b"\0\0\0\x08free")
    with Library(tmp_path / "library.sqlite") as library:
        scan(library, Job(), until=ScanStage.EXACT)
    with monkeypatch.context() as patch:
        patch.setattr(Scanner, "_start_once", lambda self: None)
        user = launch()
    strip = user.window.top_bar.stages
    assert [cell.state.text() == "Done" for cell in strip.cells.values()] == [True, False, False]
    assert "Every identical file is found" in user.text
    assert any(name.startswith("new") for name in user.listed)
    user.click("Scan now")
    user.wait(strip.isHidden)
