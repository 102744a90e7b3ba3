import errno
import os
import signal
import sys
import warnings
from itertools import count

import pytest
from click.testing import CliRunner
from desk import contents
from trees import plant

from provena_desktop.cli.main import provena
from provena_desktop.files.trees import copying
from provena_desktop.jobs.job import Job
from provena_desktop.library.folders.comparing import compare_folders
from provena_desktop.library.folders.leftovers import copy_leftovers
from provena_desktop.model.errors import Refusal
from provena_desktop.model.places.comparison import Side


def copy(a, b):
    return copy_leftovers(Job(), compare_folders(Job(), a, b))


def test_leftovers_go_to_the_same_place_and_overwrite_nothing(tmp_path):
    long = "n" * 251 + ".txt"
    own = {"held": "0", "x/y/new": "1", "clash.txt": "2", "link/f": "3", "file/f": "4", long: "5", "empty": ""}
    a = plant(tmp_path / "a", own)
    b = plant(tmp_path / "b", there := {"renamed": "0", "clash.txt": "b", "clash (2).txt": "c", "file": "d", long: "e"})
    (b / "link").symlink_to(a / "link")
    os.utime(a / "x/y/new", ns=(10**18, 10**18))
    result = CliRunner().invoke(provena, ["compare", str(a), str(b), "--copy-leftovers"])
    assert (result.exit_code, result.stderr.splitlines()[-1]) == (0, f"All of {a} is in {b}.")
    new = {"x/y/new": "1", "clash (3).txt": "2", "link (2)/f": "3", "file (2)/f": "4", "n" * 247 + " (2).txt": "5"}
    assert contents(b) == {name: text.encode() for name, text in {**there, **new, "empty": ""}.items()}
    assert contents(a) == {name: text.encode() for name, text in own.items()}
    assert (b / "x/y/new").stat().st_mtime_ns == 10**18


def test_tags_go_along(tmp_path):
    a, b = plant(tmp_path / "a", {"f": "1"}), plant(tmp_path / "b", {"g": "2"})
    try:
        os.setxattr(a / "f", "user.xdg.tags", b"best")
    except (OSError, AttributeError):
        pytest.skip("no extended attributes here")
    copy(a, b)
    assert os.getxattr(b / "f", "user.xdg.tags") == b"best"


def test_nothing_is_copied_into_the_folder_that_is_to_go(tmp_path):
    a = plant(tmp_path / "b/a", {"f": "1", "a/g": "2"})
    with pytest.raises(Refusal, match="would go with it"):
        copy(a, a / "a")
    assert {each.source.name: each.target for each in copy(a, a.parent)} == {"f": a.parent / "f", "g": None}


@pytest.mark.parametrize("fault", ["full", "garbled"])
def test_a_copy_that_fails_leaves_nothing(tmp_path, monkeypatch, fault):
    a, b = plant(tmp_path / "a", {"f": "1"}), plant(tmp_path / "b", {"g": "2"})

    def fail(file):
        if fault == "full":
            raise OSError(errno.ENOSPC, "No space left on device")
        os.pwrite(file, b"!", 0)

    monkeypatch.setattr(copying.os, "fsync", fail)
    result = CliRunner().invoke(provena, ["compare", str(a), str(b), "--copy-leftovers"])
    assert (result.exit_code, contents(b)) == (1, {"g": b"2"})
    assert "f was not copied" in result.stderr


def is_killed_at(step, work):
    """Runs `work` in a process that is killed just before its n-th call that can change the disk."""
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        child = os.fork()
    if not child:
        steps = count()

        def watch(_frame, event, called):
            changes = {"mkdir", "open", "write", "flush", "fsync", "utime", "chmod", "link", "rename", "unlink"}
            if event == "c_call" and called.__name__ in changes and next(steps) == step:
                os.kill(os.getpid(), signal.SIGKILL)

        try:
            sys.setprofile(watch)
            work()
        finally:
            os._exit(0)
    return os.WIFSIGNALED(os.waitpid(child, 0)[1])


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks")
def test_a_kill_at_any_step_loses_nothing_and_leaves_no_false_copy(tmp_path):
    data = os.urandom((1 << 20) + 9)
    a = plant(tmp_path / "a", {"in/f": data})
    for step in count():
        b = plant(tmp_path / f"b{step}", {"in/f": "taken"})
        found = compare_folders(Job(), a, b)
        was_killed = is_killed_at(step, lambda found=found: copy_leftovers(Job(), found))
        named = {name: each for name, each in contents(b).items() if not name.endswith(".partial")}
        whole = {"in/f": b"taken", "in/f (2)": data}
        assert named in ({"in/f": b"taken"}, whole)
        assert compare_folders(Job(), a, b).is_all_held(Side.A) == (named == whole)
        assert contents(a) == {"in/f": data}
        if named != whole:
            copy(a, b)
            assert contents(b) == whole
        if not was_killed:
            break
    assert step > 10
