import os

import pytest
from trees import held, random_tree


def snapshot(top):
    return {path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes()) for path in top.rglob("*")}


@pytest.mark.parametrize("seed", range(int(os.environ.get("PROVENA_SEEDS", 3))))
def test_all_that_is_listed_as_held_can_be_dropped_and_put_back(desk, seed):
    random_tree(desk.footage, seed)
    for number, path in enumerate(sorted(desk.footage.rglob("*"))):
        os.utime(path, ns=(10**18, 10**18 + number * 10**9))
    before, contents = snapshot(desk.footage), held(desk.footage)
    desk.run("folders", "add", desk.footage)
    going = [row["folder"] for row in desk.rows("duplicate-folders") if row["relation"] != "mostly"]
    if not going:
        pytest.skip("nothing repeats in this tree")
    desk.run("mark", "drop", *going)
    desk.apply()
    assert held(desk.footage) == contents
    assert [folder for folder in going if os.path.lexists(folder)] == []
    desk.run("undo")
    assert snapshot(desk.footage) == before
