import time

import pytest
from clips import make_clip, title
from ui.user import cells

from provena_desktop.catalog import journal
from provena_desktop.jobs import workers
from provena_desktop.jobs.job import Job
from provena_desktop.library.apply import applying, planning
from provena_desktop.library.library import Library
from provena_desktop.model.files import Decision, Mark
from provena_desktop.model.history import MoveState


def test_a_drop_moves_to_the_trash_and_history_puts_it_back(user, footage, tmp_path):
    trim = footage / "exports/bay trim.mp4"
    before = trim.read_bytes()
    user.review("bay.mp4")
    user.press("Return", "Ctrl+Return")
    assert "1 file to move" in user.text
    assert cells(user.front.table)[0][3:] == ["bay.mp4", "camera", "Moves. Nothing is lost"]
    user.press("Alt+M")
    user.wait(lambda: "Moved 1 file" in user.text)
    assert (tmp_path / "home/Trash/files/bay trim.mp4").read_bytes() == before
    assert not trim.exists()
    assert user.settle().listed == ["canyon.mp4"]
    user.press("Ctrl+7")
    assert cells(user.window.history.moves)[0][3:] == ["bay.mp4", "camera", "In the trash"]
    user.click("Undo this batch")
    assert trim.read_bytes() == before
    assert "Put back 1 file" in user.text
    assert "bay.mp4" in user.listed


def test_when_every_file_is_marked_one_stays_and_the_user_is_told(user, footage):
    user.press("1", "D", "D", "Ctrl+Return")
    assert "Marked drop, but staying: 1 file" in user.text
    user.click("Move 1 file")
    assert "Moved 1 file" in user.text
    assert "stayed. No other file that stays holds its content" in user.text
    assert [path.name for path in footage.rglob("dunes*")] == ["dunes.mp4"]


def test_a_loss_is_watched_and_confirmed_before_its_file_moves(user, footage):
    user.press("3", "Down", "D", "Ctrl+Return")
    assert not user.front.go.isEnabled()
    user.press("Return")
    reel, kept = user.front.shown.viewer.player.panes
    assert (reel.track.file.path.name, kept.piece) == ("reel.mp4", None)
    assert reel.still.time < 3
    user.click("Lose this")
    assert "You confirmed a loss for 1 file, with 3 s of footage" in user.text
    user.click("Move 1 file")
    assert not (footage / "exports/reel.mp4").exists()


def test_enter_on_a_held_file_shows_its_loss_and_moves_no_other(user, footage):
    user.press("1", "Return", "3", "Down", "D", "Ctrl+Return")
    user.front.table.setFocus()
    user.press("Return")
    assert "What would be lost" in user.text
    user.press("Return", "Esc", "Esc")
    assert user.marks["reel.mp4"] == "drop"
    assert not user.library.core.batches()


@pytest.mark.parametrize("is_prepared", [False, True])
def test_a_corrected_title_holds_the_move_and_is_shown(user, footage, monkeypatch, is_prepared):
    for name, text in ("first", "DAY 1"), ("second", "DAY 7"):
        make_clip(footage / f"{name}.mp4", 7, seconds=4, edit=title(text, start=2, end=3), crf=18)
    user.press("2", "F5")
    user.wait(lambda: len(user.listed) == 3)
    user.review(next(name for name in user.listed if name in ("first.mp4", "second.mp4")))
    user.press("K", "D", "Ctrl+Return")
    if is_prepared:
        monkeypatch.setattr(workers._Worker, "lower_priority", lambda _: None)  # other tests would starve it
        user.window.preparer.timer.start(0)
        user.wait(lambda: user.library.outlook.held and "No file can move" in user.text)
    else:
        user.press("Return")
        user.wait(lambda: "Nothing was moved" in user.text)
        user.settle().click("See why 1 file stayed")
    user.click("See what")
    assert "differs from the file that stays" in cells(user.front.losses)[0][0]
    assert user.front.shown.viewer.player.time == pytest.approx(2.5, abs=0.6)
    user.click("Keep this file")
    assert set(user.marks.values()) == {"keep"}


def test_a_quarantine_is_emptied_only_after_a_question(user, tmp_path):
    (spare := tmp_path / "spare").mkdir()
    user.press("1", "Return", "Ctrl+Return")
    user.click("To a quarantine")
    user.pick(spare)
    user.click("Move 1 file")
    user.press("Ctrl+7")
    user.click("Empty the quarantine")
    user.press("Return")
    assert [path.name for path in spare.rglob("*.mp4")] == ["dunes copy.mp4"]
    user.click("Empty the quarantine")
    user.click("Delete 1 file for good")
    assert not list(spare.rglob("*.mp4"))


@pytest.mark.parametrize(("answer", "stays"), [("Finish it", False), ("Undo it", True)])
def test_an_interrupted_batch_is_offered_at_the_next_start(footage, launch, tmp_path, answer, stays):
    copy = footage / "exports/dunes copy.mp4"
    with Library(tmp_path / "library.sqlite") as library:
        library.set_marks({library.file(copy).id: Mark(Decision.DROP)})
        moving = planning.plan(library, Job()).moving
        with library.database.write() as transaction:
            journal.begin(transaction, time.time(), None, moving)
    user = launch()
    assert "was interrupted" in user.text
    user.click(answer)
    assert copy.exists() == stays
    assert "was interrupted" not in user.text


def test_the_marks_are_exported(user, tmp_path):
    user.press("1", "Return")
    user.choose("Export the keep/drop list as CSV")
    user.pick(tmp_path / "list.csv")
    assert "dunes copy.mp4,drop" in (tmp_path / "list.csv").read_text()


def test_a_quarantine_folder_is_restored(user, footage):
    (held := footage / "provena-quarantine-2020-01-01-1/footage/exports").mkdir(parents=True)
    (held / "old.txt").write_text("notes")
    user.press("Ctrl+7")
    user.click("Restore a folder")
    user.pick(footage)
    assert "Put back 1 file" in user.text
    assert (footage / "exports/old.txt").read_text() == "notes"


def test_an_interrupted_undo_is_offered_as_one(footage, launch, tmp_path):
    copy = footage / "exports/dunes copy.mp4"
    with Library(tmp_path / "library.sqlite") as library:
        library.set_marks({library.file(copy).id: Mark(Decision.DROP)})
        (move,) = applying.apply(library, Job(), planning.plan(library, Job()), tmp_path / "held").moved
        with library.database.write() as transaction:
            journal.save(transaction, move._replace(state=MoveState.RESTORING))
    user = launch()
    assert "Putting back the files" in user.text
    assert cells(user.window.history.batches)[0][1] == "Partly undone"
    user.click("Finish it")
    assert copy.exists()


def test_the_plan_does_not_say_that_nothing_is_lost_with_an_edit(user):
    user.review("canyon.mp4")
    user.press("Down", "D", "Ctrl+Return")
    assert cells(user.front.table)[0][-1] == "Moves, with its edits: Mirrored"
    assert "The edits of 1 file are given up." in user.text
