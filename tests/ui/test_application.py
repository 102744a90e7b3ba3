import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QComboBox, QSystemTrayIcon, QWidget

from provena_desktop.ui import theme as themes
from provena_desktop.ui.application import Launcher
from provena_desktop.ui.dialogs.dialog import ErrorDialog


@pytest.fixture
def launcher(launch, preferences, theme):
    yield (launcher := Launcher(preferences, theme))
    if launcher.window:
        launcher.window.finish()
        launcher.window.deleteLater()


def test_a_second_launch_hands_its_folder_to_the_first_window(qtbot, launcher, tmp_path):
    (folder := tmp_path / "card").mkdir()
    assert launcher.open(tmp_path / "library.sqlite")
    qtbot.waitUntil(lambda: launcher.window is not None, timeout=60_000)
    launcher.window.hide()
    assert not launcher.open(tmp_path / "library.sqlite", [folder])
    qtbot.waitUntil(lambda: [each.path for each in launcher.window.library.folders] == [folder], timeout=60_000)
    assert launcher.window.isVisible()


def test_a_damaged_library_gets_a_message_and_is_left_alone(qtbot, qapp, launcher, tmp_path):
    (path := tmp_path / "library.sqlite").write_bytes(b"no database" * 100)
    launcher.open(path)
    qtbot.waitUntil(lambda: isinstance(qapp.activeModalWidget(), ErrorDialog), timeout=60_000)
    assert str(path) in qapp.activeModalWidget().message.text()
    with qtbot.waitSignal(launcher.finished) as finished:
        qapp.activeModalWidget().accept()
    assert finished.args == [1]
    assert path.read_bytes() == b"no database" * 100


@pytest.mark.slow
def test_the_demo_has_a_group_in_every_tier(launch):
    user = launch()
    user.click("Try the demo")
    user.wait(lambda: len({group.tier for group in user.library.review.groups}) == 4)
    assert user.settle().view.lanes.hasFocus()


def test_a_closed_window_watches_from_the_tray(user, footage, preferences, monkeypatch):
    monkeypatch.setattr(QSystemTrayIcon, "isSystemTrayAvailable", staticmethod(lambda: True))
    preferences.stays_in_tray = True
    tray = user.window.tray
    tray.timer.setInterval(0)
    user.window.close()
    with user.qtbot.waitSignal(tray.noticed, timeout=60_000) as notice:
        shutil.copy(footage / "camera/alone.mp4", footage / "again.mp4")
    assert notice.args == ["New duplicates: 2 files to review."]
    tray.wanted.emit()
    assert user.window.isVisible()


def test_the_theme_is_chosen_in_the_preferences(user, preferences, theme):
    user.choose("Preferences")
    user.front.scheme.setCurrentText("Dark")
    user.click("Save")
    assert (themes.colours(), preferences.scheme) == (themes.DARK, Qt.ColorScheme.Dark)
    theme.choose(Qt.ColorScheme.Unknown)


def test_every_page_and_dialog_fits_a_small_screen_and_names_its_controls(user):
    def check(top):
        assert top.minimumSizeHint().width() <= 1280
        assert top.minimumSizeHint().height() <= 680
        for widget in top.findChildren(QWidget):
            is_part = isinstance(widget.parent(), QAbstractSpinBox | QComboBox)
            if widget.isVisible() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not is_part:
                assert widget.accessibleName() or (isinstance(widget, QAbstractButton) and widget.text()), widget

    for key in "Ctrl+7", "Ctrl+6", "Ctrl+5", "Ctrl+4", "Ctrl+3", "Ctrl+2", "Ctrl+1", "Return", "E":
        user.press(key)
        check(user.window)
    for command in "Suggest", "Review and", "Explain", "Library settings", "Calibrate", "Preferences", "Keys", "About":
        user.choose(command)
        assert user.front is not user.window
        check(user.front)
        user.press("Esc")
