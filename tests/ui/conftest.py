"""Real windows on real libraries. The footage is made and scanned once."""

import gc
import os
import shutil
import threading
from contextlib import suppress

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import pytest
from clips import join_clips, make_clip, piece
from other_systems import use_own_trash
from PySide6.QtCore import QEvent, QSettings, Qt
from ui.user import User

from provena_desktop.jobs.job import Job
from provena_desktop.library.following import add_folder, relink_folder
from provena_desktop.library.gathering import Gatherer
from provena_desktop.library.library import Library
from provena_desktop.library.scan.scanning import scan
from provena_desktop.model.rules.dossier import Pair, Pending
from provena_desktop.ui.menus import Menus
from provena_desktop.ui.preferences import Preferences
from provena_desktop.ui.state import preparer
from provena_desktop.ui.theme import Theme
from provena_desktop.ui.window import Window


@pytest.fixture(scope="session")
def scanned(tmp_path_factory):
    """Two groups of copies, one of exact copies, an overlap, a clip with no copy and a file that is no video."""
    top = tmp_path_factory.mktemp("scanned")
    footage = top / "footage"
    make_clip(footage / "camera/bay.mp4", 1, sound=1, crf=18)
    make_clip(footage / "exports/bay trim.mp4", 1, start=2, seconds=3, sound=1)
    join_clips(footage / "exports/reel.mp4", [piece(4, 3), piece(1, 2.4, start=3.6)])
    make_clip(footage / "camera/canyon.mp4", 2, seconds=4, crf=18)
    make_clip(footage / "exports/canyon mirrored.mp4", 2, seconds=4, edit=lambda pixels, time: pixels[:, ::-1])
    shutil.copy(make_clip(footage / "camera/dunes.mp4", 3, seconds=3), footage / "exports/dunes copy.mp4")
    make_clip(footage / "camera/alone.mp4", 5, seconds=3)
    (footage / "notes.mov").write_text("not a video")
    with Library(top / "library.sqlite") as library:
        add_folder(library, footage)
        scan(library, Job())
        Gatherer(library, library.inventory()).answer(Job(), _ask_for_proofs)
    return top


def _ask_for_proofs(dossier):
    """Those that nearly every window would otherwise gather anew."""
    for file in dossier.inventory.files.values():
        for kept, matches in dossier.inventory.copies_of(file):
            if file.path.parent.name == "exports" != kept.path.parent.name and file.content != kept.content:
                with suppress(Pending):
                    dossier.evidence([Pair(file, kept, matches)])


@pytest.fixture
def footage(scanned, tmp_path):
    """A copy of the scanned footage, which the library at `tmp_path` follows."""
    shutil.copytree(scanned, tmp_path, dirs_exist_ok=True)
    with Library(tmp_path / "library.sqlite") as library:
        relink_folder(library, scanned / "footage", tmp_path / "footage")
    return tmp_path / "footage"


@pytest.fixture(scope="session")
def theme(qapp):
    return Theme(qapp)


@pytest.fixture
def preferences(tmp_path, monkeypatch):
    for name in ("XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    use_own_trash(monkeypatch, tmp_path / "home")
    return Preferences(QSettings(str(tmp_path / "window.ini"), QSettings.Format.IniFormat))


@pytest.fixture
def launch(qtbot, qapp, tmp_path, preferences, theme, monkeypatch):
    windows = []
    monkeypatch.setattr(preparer, "_PAUSE_MS", 10**6)  # or what a test sees would turn on how long it takes
    gc.disable()  # as the program does: a collection on another thread would destroy Qt objects there

    def launch():
        windows.append(window := Window(Library(tmp_path / "library.sqlite"), preferences, theme))
        Menus(window)
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.resize(1280, 720)
        with qtbot.waitActive(window):
            window.come_forward()
        return User(qtbot, window).settle()

    yield launch
    for window in windows:
        window.finish()
        window.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect(0)
    gc.enable()
    assert not [thread.name for thread in threading.enumerate() if thread.name.startswith("provena-")]


@pytest.fixture
def launch_scanned(launch, tmp_path):
    """For a test that has added footage. The window's own scan would wait to see if it is still being written."""

    def scan_and_launch():
        with Library(tmp_path / "library.sqlite") as library:
            scan(library, Job())
        return launch()

    return scan_and_launch


@pytest.fixture
def user(footage, launch):
    return launch()
