import shutil

from platforms import native
from ui.user import cells

from provena_desktop.ui import desktop


def test_a_figure_opens_its_groups(user):
    user.press("Ctrl+6")
    report = user.window.report
    assert report.tiles[0].value.text() == "31 s"
    changes = report.lists[1]
    changes.go_to([bar.name for bar in changes.items].index("Mirrored"))
    changes.setFocus()
    user.press("Return")
    assert user.listed == ["canyon.mp4"]
    user.click("Only: Mirrored")
    assert user.listed == ["dunes.mp4"]
    user.press("2")
    assert sorted(user.listed) == ["bay.mp4", "canyon.mp4"]


def test_the_page_is_saved_and_opened(user, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(desktop, "open_path", opened.append)
    user.press("Ctrl+6")
    user.click("Save as HTML")
    user.pick(tmp_path / "page.html")
    assert "canyon.mp4" in opened[0].read_text("utf-8")
    assert cells(user.window.report.lists[0])[0] == [native("footage/exports · 81% of 15 s")]


def test_a_backup_and_a_reel_copy_the_camera(footage, launch):
    (footage / "backup").mkdir()
    shutil.copy2(footage / "camera/alone.mp4", footage / "backup/a.mp4")
    user = launch()
    user.wait(lambda: len(user.listed) == 2)
    user.press("Ctrl+6")
    flows = {f"{bar.name} {bar.detail}" for bar in user.window.report.lists[2].items}
    assert flows == {"backup has copies from camera", "exports has copies from camera"}


def test_a_folder_with_unread_files_is_not_called_wholly_duplicate(footage, launch_scanned):
    (footage / "backup").mkdir()
    shutil.copy(footage / "camera/alone.mp4", footage / "backup")
    (footage / "backup/only here.braw2").write_bytes(b"raw")
    (footage / "backup/broken.mp4").write_bytes(b"broken")
    user = launch_scanned()
    user.press("Ctrl+6")
    assert [native("footage/backup · 3 s of 3 s · 2 files not read")] in cells(user.window.report.lists[0])


def test_a_sample_gives_a_precision(user):
    user.press("Ctrl+6")
    user.click("Check a sample")
    pairs = int(user.front.view.title.text().removeprefix("Pair 1 of "))
    user.press("N", *"Y" * (pairs - 1))
    assert f"You confirmed {pairs - 1} of {pairs} random matches" in user.text
    assert len(user.library.core.dismissals()) == 1
