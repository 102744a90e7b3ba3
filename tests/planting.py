"""Small trees of files of any type, what they look like, and dying part of the way through changing them."""

import os
import stat
from contextlib import contextmanager, suppress

import pytest

from provena_desktop.catalog.database import Database

LONG_AGO = 1_500_000_000 * 10**9


def plant(top, tree):
    """A text is a file's contents, `-> PATH` makes a symlink, and a name that ends in a slash is a folder."""
    for name, text in tree.items():
        path = top / name
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if text.startswith("-> "):
            path.symlink_to(text[3:])
        elif not name.endswith("/"):
            path.write_bytes(text.encode())
    for number, path in enumerate(sorted([top, *top.rglob("*")])):
        os.utime(path, ns=(LONG_AGO, LONG_AGO + number * 10**9), follow_symlinks=not path.is_symlink())


def twice(tree, *folders):
    return {f"{folder}/{name}": text for folder in folders or ("main", "backup") for name, text in tree.items()}


def snapshot(top):
    """Each thing's mode, time and bytes or target."""

    def describe(path):
        status = path.lstat()
        held = path.readlink() if path.is_symlink() else stat.S_ISREG(status.st_mode) and path.read_bytes()
        return status.st_mode, status.st_mtime_ns, held

    return {path.relative_to(top).as_posix(): describe(path) for path in [top, *top.rglob("*")]}


def names(top):
    return {path.relative_to(top).as_posix() for path in top.rglob("*") if not path.is_dir() or path.is_symlink()}


class Killed(BaseException):
    pass


@contextmanager
def dying_at(step):
    """From that change to the disk or the library on, none is made, even by a `finally`. Yields whether it came."""
    steps, died = [0], []

    def guarded(call):
        def change(*arguments, **options):
            if not str(arguments[0]).endswith(".lock"):
                steps[0] += 1
                if steps[0] > step:
                    died.append(True)
                    raise Killed
            return call(*arguments, **options)

        return change

    with pytest.MonkeyPatch.context() as patch, suppress(Killed):
        for name in "link", "symlink", "rename", "replace", "unlink", "rmdir", "mkdir", "chmod", "utime":
            patch.setattr(os, name, guarded(getattr(os, name)))
        patch.setattr(Database, "write", guarded(Database.write))
        yield died
