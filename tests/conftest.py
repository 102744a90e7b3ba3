import gc
import os
import sys
from functools import cache
from itertools import count

import appdirs
import platforms
import pytest
import released
from clips import make_clip
from desk import Desk
from hypothesis import settings
from warm_starts import KeptWorkers, WarmStarts

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=100)
settings.load_profile("seeded")
gc.set_threshold(50_000)  # as the program does


@pytest.fixture(scope="session")
def warm_starts():
    return WarmStarts() if sys.platform == "linux" else KeptWorkers()


@pytest.fixture(autouse=True)
def warm_workers(warm_starts, monkeypatch):
    warm_starts.begin_test(monkeypatch)


@pytest.fixture(scope="session", autouse=True)
def skip_without_symlinks(tmp_path_factory):
    """A test that makes a symlink is skipped at that point, where none can be made."""

    def skip(_, link, *__, **___):
        if not str(link).endswith("current"):  # pytest's own, to its latest folder
            pytest.skip(platforms.NO_SYMLINKS)

    with pytest.MonkeyPatch.context() as patch:
        if not platforms.makes_symlinks(tmp_path_factory.mktemp("symlinks")):
            patch.setattr(os, "symlink", skip)
        yield


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """No test touches the real trash, log or library."""
    home = tmp_path_factory.mktemp("home")
    for kind in "DATA", "CACHE", "STATE", "CONFIG":
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(home / kind.lower()))
    if platforms.IS_WINDOWS:
        monkeypatch.setattr(appdirs, "_get_win_folder", lambda _: str(home))
    monkeypatch.delenv("PROVENA_LIBRARY", raising=False)
    return home


@pytest.fixture(scope="session")
def stock(tmp_path_factory):
    """`make_clip` without a path. Each clip is made once."""
    folder, numbers = tmp_path_factory.mktemp("stock"), count()
    return cache(lambda source=1, seconds=4, **how: make_clip(folder / f"{next(numbers)}.mp4", source, seconds, **how))


@pytest.fixture
def desks(tmp_path, stock):
    made = []

    def make():
        made.append(Desk(tmp_path / f"desk{len(made)}", stock))
        return made[-1]

    yield make
    for each in made:
        each.library.close()


@pytest.fixture
def desk(desks):
    return desks()


@pytest.fixture
def released_desk(tmp_path, desks):
    released.unpack(tmp_path / "desk0")
    return desks()
