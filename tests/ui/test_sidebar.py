"""The tiers, their counts, the filters and the progress of a review."""

import shutil

from ui.user import cells

from provena_desktop.catalog import matches
from provena_desktop.jobs.job import Job
from provena_desktop.library.following import add_folder
from provena_desktop.library.library import Library
from provena_desktop.library.scan.scanning import scan
from provena_desktop.model.files import Decision, Mark
from provena_desktop.model.match import Match, Rule, Side
from provena_desktop.model.rules.scope import Scope
from provena_desktop.model.spans import Span


def copy_into(footage, folder, *names):
    """Follows the folder, if it lies outside the footage."""
    folder.mkdir(exist_ok=True)
    for name in names:
        shutil.copy(footage / name, folder)
    with Library(footage.parent / "library.sqlite") as library:
        add_folder(library, footage if folder.is_relative_to(footage) else folder)
        scan(library, Job())


def mark(user, *marks):
    user.library.mark({row.file.id: each for row, each in zip(user.view.lanes.items, marks, strict=False)})
    user.settle()


def test_identical_files_come_first_in_whichever_group_they_lie(footage, launch):
    copy_into(footage, footage / "backup", "camera/bay.mp4", "exports/bay trim.mp4")
    user = launch()
    assert [chip.text().split() for chip in user.sidebar.tiers.buttons][:2] == [["Exact", "3"], ["Copies", "2"]]
    assert sorted(user.listed) == ["bay trim.mp4", "bay.mp4", "dunes.mp4"]
    assert "3 groups · 6 files" in user.text
    assert [group.tier for group in user.library.review.groups].count("exact") == 1
    user.press("Ctrl+Shift+A", "Return")
    assert "3 of 3 reviewed" in user.text
    user.press("2")
    assert "0 of 2 reviewed" in user.text
    user.review("bay.mp4")
    assert user.view.title.text() == "5 files: bay.mp4, 1 exact copy, 2 other copies, 1 that shares a part"
    assert len(user.view.lanes.items) == 5
    assert "5 files" in cells(user.sidebar.list)[user.sidebar.list.row][0]


def test_five_digit_counts_fit(user):
    chips, width = user.sidebar.tiers.buttons, user.sidebar.width()
    for chip in chips:
        chip.setText(chip.text()[:-1] + "88,888")
    user.settle()
    assert user.sidebar.width() == width
    assert all(chip.width() >= chip.sizeHint().width() for chip in chips)


def test_rows_of_one_name_show_their_folders(footage, launch):
    for card, name in ("card 1", "alone.mp4"), ("card 2", "canyon.mp4"):
        (footage / card).mkdir()
        (footage / "camera" / name).rename(footage / card / "clip.mp4")
        shutil.copy(footage / card / "clip.mp4", footage / "exports" / name)
    copy_into(footage, footage)
    rows = [row.split(" · ")[:2] for (row,) in cells(launch().sidebar.list)]
    assert sorted(folder for name, folder in rows if name == "clip.mp4") == ["card 1", "card 2"]


def test_the_place_survives_files_leaving_and_an_emptied_tier_is_left(footage, launch):
    copy_into(footage, footage / "backup", "camera/bay.mp4", "camera/canyon.mp4", "camera/alone.mp4")
    user = launch()
    sets = [group.anchor.content.id for group in user.sidebar.list.items]
    user.sidebar.list.go_to(1)
    for leaving, current in (sets[:2], sets[2]), (sets[3:], sets[2]):
        user.library.set_dismissed([(content, content) for content in leaving], True)
        assert user.settle().sidebar.list.current.anchor.content.id == current
    user.library.set_dismissed([(sets[2], sets[2])], True)
    assert sorted(user.settle().listed) == ["bay.mp4", "canyon.mp4"]


def test_connected_look_alikes_are_one_entry(footage, launch):
    with Library(footage.parent / "library.sqlite") as library:
        names = "camera/canyon.mp4", "camera/alone.mp4", "camera/dunes.mp4", "exports/reel.mp4"
        sides = [Side(library.file(footage / name).content, Span(0, 3)) for name in names]
        with library.database.write() as transaction:
            matches.add(transaction, [Match(*sides[at : at + 2], Rule.FRAMES_DIFFER) for at in range(3)])
    user = launch()
    assert [group.tier for group in user.library.review.groups].count("similar") > 1
    user.press("4")
    (scene,) = user.sidebar.list.items
    assert {lane.content.id for lane in scene.members} == {side.content for side in sides}
    user.view.lanes.go_to(len(scene.lanes) - 1)
    assert not user.settle().window.grab().isNull()
    assert f"Not lined up · Looks like {scene.lanes[-1].via.path.name}" in cells(user.view.lanes)[-1][0]
    assert "are not lined up" in user.text
    user.press("N")
    assert scene.lanes[-1].file not in [row.file for row in user.view.lanes.items]


def test_groups_are_limited_by_scope_and_by_folder(footage, launch, tmp_path):
    copy_into(footage, tmp_path / "drive", "camera/alone.mp4")
    user = launch()
    user.choose("Across followed folders only")
    assert (user.listed, user.sidebar.reach.scope) == (["alone.mp4"], Scope.ACROSS)
    user.choose("Within one followed folder only")
    assert user.listed == ["dunes.mp4"]
    user.choose("Copies anywhere")
    user.choose("Has a copy in a folder")
    user.pick(tmp_path / "drive")
    assert (user.listed, user.sidebar.reach.drop_from) == (["alone.mp4"], tmp_path / "drive")
    user.click("A copy in: drive")
    assert len(user.listed) == 2


def test_progress_is_true_survives_a_restart_and_leads_to_what_is_left(user, launch):
    keep, drop = Mark(Decision.KEEP), Mark(Decision.DROP)
    mark(user, keep)
    assert user.sidebar.progress == (0, 1)
    with user.qtbot.waitSignal(user.sidebar.progress_changed):
        mark(user, None, drop)
    user.window.finish()
    user = launch()
    assert "1 of 1 reviewed" in user.text
    seen = []
    while user.sidebar.next_unreviewed():
        seen.append(user.settle().sidebar.list.current.tier)
        mark(user, keep, keep, keep)
    assert seen == ["copies", "copies"]  # the overlap's files were marked under their copies
