"""Folders of small files of any type."""

import os
import random
import shutil

from desk import contents


def plant(top, files):
    """`files` gives each path's text or bytes."""
    for name, data in files.items():
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        (top / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return top


def shoot(name, count=4):
    return {f"{name}{number}.dat": f"{name} {number} " * 20 for number in range(count)}


def held(folder):
    """The contents in a folder, without the litter."""
    return {data for name, data in contents(folder).items() if os.path.basename(name) != ".DS_Store"}  # noqa: PTH119


def random_tree(top, seed):
    """Shoots, and then copies of any folder into any other: whole, renamed, rearranged, thinned or changed."""
    chance = random.Random(seed)
    pool = [chance.randbytes(chance.choice([0, 5, 5, 300, 20_000])) for _ in range(25)]
    for number in range(3):
        files = {f"{chance.choice(['', 'x/', 'x/y/', 'z/'])}{each}.dat": chance.choice(pool) for each in range(5)}
        plant(top / f"shoot{number}", files)
    for number in range(chance.randint(2, 6)):
        folders = sorted(path for path in top.rglob("*") if path.is_dir())
        source = chance.choice(folders)
        copy = chance.choice([top, top, *(each for each in folders if not each.is_relative_to(source))]) / f"c{number}"
        shutil.copytree(source, copy)
        for path in sorted(path for path in copy.rglob("*.dat") if chance.random() < 0.2):
            change = chance.randrange(5)
            if change == 0:
                path.unlink()
            elif change == 1:
                path.write_bytes(path.read_bytes()[:-1] + b"!")
            elif change == 2:
                path.with_name(".DS_Store").write_bytes(chance.randbytes(9))
            else:
                path.rename(copy / f"{chance.getrandbits(40)}.dat")
    return top


def refuse_to_open(monkeypatch, *paths):
    """Permissions do not stop the superuser, whom tests often run as."""

    def guarded(call):
        def refusing(path, *more, **named):
            if not isinstance(path, int) and os.fsdecode(path) in map(str, paths):
                raise PermissionError(13, "Permission denied")
            return call(path, *more, **named)

        return refusing

    for name in "open", "scandir":
        monkeypatch.setattr(os, name, guarded(getattr(os, name)))
