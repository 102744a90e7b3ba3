"""Stand-ins for what Windows, macOS and cloud drives are documented to do, on whatever system the tests run on."""

import errno
import os
import stat
import sys
import unicodedata
from contextlib import nullcontext
from itertools import count
from pathlib import Path
from types import SimpleNamespace

from platforms import IS_WINDOWS

from provena_desktop.files import trash
from provena_desktop.system import host, recycle_bin, windows

ONEDRIVE, ICLOUD = {"st_file_attributes": 0x400020}, {"st_flags": 0x40000060}
_LAST_READ = 10**18
JUNCTION = {"st_mode": stat.S_IFDIR | 0o777, "st_reparse_tag": 0xA0000003}


def _path(given):
    return None if isinstance(given, int) else Path(os.fsdecode(given))


def _with(status, fields):
    own = {name: getattr(status, name) for name in dir(status) if name.startswith("st_")}
    return SimpleNamespace(**(own | fields)) if fields else status


class Cloud:
    """Makes placeholders of real files and folders. Their times of access show whether any process has read them."""

    def __init__(self, monkeypatch, fields):
        self._evicted, self._opened = set(), set()
        real_stat, real_scandir = os.stat, os.scandir

        def flagged(path, **how):
            return _with(real_stat(path, **how), fields if _path(path) in self._evicted else {})

        if IS_WINDOWS:  # which keeps those times loosely, so there only this process is watched
            sys.addaudithook(lambda event, given: event == "open" and self._opened.add(_path(given[0])))
        monkeypatch.setattr(host, "HAS_PLACEHOLDERS", True)
        monkeypatch.setattr(os, "stat", flagged)
        monkeypatch.setattr(os, "lstat", lambda path, **how: flagged(path, follow_symlinks=False, **how))
        monkeypatch.setattr(os, "scandir", lambda path: self._opened.add(_path(path)) or real_scandir(path))

    def evict(self, *paths):
        for path in (each for top in paths for each in (top, *top.rglob("*"))):
            if path.is_file():
                os.utime(path, ns=(_LAST_READ, path.stat().st_mtime_ns))
            self._evicted.add(path)
        self._opened.clear()

    def download(self):
        self._evicted.clear()

    @property
    def touched(self):
        read = (path for path in self._evicted if path.is_file() and path.stat().st_atime_ns != _LAST_READ)
        return self._evicted & self._opened.union(() if IS_WINDOWS else read)


def act_as_windows(monkeypatch):
    """Read-only files cannot be deleted or replaced, and a stream is a file with a colon in its name."""
    if IS_WINDOWS:
        return

    def unless_read_only(call, which):
        def checked(*paths, **how):
            if os.path.lexists(paths[which]) and not os.lstat(paths[which]).st_mode & stat.S_IWRITE:
                raise PermissionError(errno.EACCES, "Access is denied")
            call(*paths, **how)

        return checked

    def stream_names(path):
        folder, name = os.path.split(path)
        return [each.removeprefix(name) for each in os.listdir(folder) if each.startswith(f"{name}:")]  # noqa: PTH208

    monkeypatch.setattr(host, "IS_WINDOWS", True)
    monkeypatch.setattr(host, "HAS_PLACEHOLDERS", True)
    monkeypatch.setattr(os, "unlink", unless_read_only(os.unlink, 0))
    monkeypatch.setattr(os, "replace", unless_read_only(os.replace, 1))
    monkeypatch.setattr(windows, "stream_names", stream_names)
    monkeypatch.setattr(windows, "change_time_ns", lambda path: os.lstat(path).st_ctime_ns)


def make_junction(monkeypatch, link, target):
    """A symlink that is reported as Windows reports a junction: as a folder with a tag, and as no symlink."""
    link.symlink_to(target)
    real_lstat, real_scandir, real_realpath = os.lstat, os.scandir, os.path.realpath

    class AsFolder(SimpleNamespace):
        def __fspath__(self):
            return self.path

    def scandir(folder):
        with real_scandir(folder) as entries:
            answers = {"is_symlink": lambda: False, "is_dir": lambda: True}
            return nullcontext(
                [AsFolder(name=e.name, path=e.path, **answers) if _path(e) == link else e for e in entries]
            )

    def realpath(path, **how):
        if link not in (_path(path), *_path(path).parents):
            return real_realpath(path, **how)
        return (os.fsencode if isinstance(path, bytes) else str)(target / _path(path).relative_to(link))

    monkeypatch.setattr(os, "lstat", lambda path: _with(real_lstat(path), JUNCTION if _path(path) == link else {}))
    monkeypatch.setattr(os, "scandir", scandir)
    monkeypatch.setattr(os.path, "realpath", realpath)


def ignore_case_and_form(monkeypatch, top):
    """Below `top`, a name is found in any letter case and Unicode form, as on a Mac."""
    real_lstat, real_listdir = os.lstat, os.listdir

    def key(name):
        return unicodedata.normalize("NFD", name).casefold()

    def stored(given):
        if (path := _path(given)) is None or not path.is_relative_to(top):
            return given
        found = top
        for name in path.relative_to(top).parts:
            if not stat.S_ISDIR(real_lstat(found).st_mode):
                return given
            found /= next((each for each in real_listdir(found) if key(each) == key(name)), name)
        return found

    def spelled(call):
        return lambda path, *more, **how: call(stored(path), *more, **how)

    real_scandir = os.scandir
    for name in "stat", "lstat", "listdir":
        monkeypatch.setattr(os, name, spelled(getattr(os, name)))
    monkeypatch.setattr(
        os, "scandir", lambda p: real_scandir(os.fsencode(stored(p)) if isinstance(p, bytes) else stored(p))
    )


def on_another_drive(monkeypatch, folder):
    """Links and renames into or out of a folder fail as they do between file systems."""

    def within_one_drive(call):
        def checked(source, target):
            if (str(folder) in str(source)) != (str(folder) in str(target)):
                raise OSError(errno.EXDEV, os.strerror(errno.EXDEV))
            call(source, target)

        return checked

    for name in "link", "rename":
        monkeypatch.setattr(os, name, within_one_drive(getattr(os, name)))


def use_own_trash(monkeypatch, folder):
    """On Windows, where no variable moves the Recycle Bin, and Wine has none. Files go where they would on Linux."""

    def take(path):
        if (folder / "Trash").is_file():
            return ""
        (files := folder / "Trash/files").mkdir(parents=True, exist_ok=True)
        places = (files / (f"{number} {path.name}" if number else path.name) for number in count())
        return str(path.rename(next(place for place in places if not place.exists())))

    if IS_WINDOWS:
        monkeypatch.setattr(recycle_bin, "reserve", lambda path: True)
        monkeypatch.setattr(trash, "_ask_system", take)
