from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from provena_desktop.ui.text.paths import told_apart


def test_a_folder_is_named_by_where_it_forks_and_by_its_own_name():
    folders = ["/media/Work/2021/Cards/A01/Day 1", "/media/Backup/2021/Cards/A01/Day 1", "/media/Work/2021/Exports"]
    names = told_apart(map(Path, folders))
    assert [names[Path(each)] for each in folders] == [
        "Work/2021/Cards/A01/Day 1",
        "Backup/…/Day 1",
        "Work/2021/Exports",
    ]
    assert told_apart([Path(folders[0])]) == {Path(folders[0]): "A01/Day 1"}


@given(st.sets(st.lists(st.sampled_from("abc"), max_size=5).map(lambda parts: Path("/", *parts)), max_size=6))
def test_no_two_folders_get_the_same_name(folders):
    assert len(set(told_apart(folders).values())) == len(folders)
