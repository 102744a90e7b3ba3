"""What the user can do while an apply runs, and afterwards."""

import threading

import pytest
from ui.user import cells

from provena_desktop.files import trash
from provena_desktop.library.apply.checking import Checker
from provena_desktop.model.files import Decision, Mark
from provena_desktop.model.rules.plan import Plan
from provena_desktop.ui.dialogs.apply import ApplyDialog
from provena_desktop.ui.state import open_files, preparer

COPY, KEEPER = "exports/dunes copy.mp4", "camera/dunes.mp4"


def mark(user, path, decision):
    user.library.mark({(file := user.library.core.file(path).id): Mark(decision)})
    user.wait(lambda: user.library.core.marks().get(file) == Mark(decision))


def open_plan(user, among=None):
    (dialog := ApplyDialog(user.window, user.library, among)).open()
    user.settle()
    return dialog


@pytest.fixture
def go_on(user, footage, monkeypatch):
    """An apply of one copy that waits, once it has been checked, until this is set."""
    judged, go_on, judge = threading.Event(), threading.Event(), Checker.judge

    def slowly(*arguments):
        drop = judge(*arguments)
        judged.set()
        go_on.wait(60)
        return drop

    monkeypatch.setattr(Checker, "judge", slowly)
    mark(user, footage / COPY, Decision.DROP)
    open_plan(user).go.click()
    user.wait(lambda: judged.is_set() and "Moving 0 of 1" in user.text)
    assert user.front is user.window
    yield go_on
    go_on.set()


@pytest.mark.parametrize(
    ("path", "decision", "cause"),
    [(KEEPER, Decision.DROP, "dunes.mp4, which was to stay, is marked drop now"), (COPY, Decision.KEEP, "no longer")],
)
def test_a_mark_that_is_changed_meanwhile_holds_the_move(user, footage, go_on, path, decision, cause):
    mark(user, footage / path, decision)
    go_on.set()
    assert cause in user.settle().text
    assert len(list(footage.rglob("dunes*"))) == 2


def test_closing_the_window_stops_cleanly(user, go_on, launch):
    threading.Timer(0.2, go_on.set).start()
    user.window.finish()
    assert not launch().library.summary.interrupted


def test_a_keeper_takes_the_name_unseen_and_history_returns_both(user, footage, monkeypatch):
    were_open, move = [], trash.move_to_trash
    monkeypatch.setattr(trash, "move_to_trash", lambda path: were_open.append(path in open_files._open) or move(path))
    user.press("1")
    assert footage / COPY in open_files._open
    mark(user, footage / COPY, Decision.DROP)
    dialog = open_plan(user)
    assert cells(dialog.table)[0][1::3] == ["exports", "camera"]
    user.click("Give the keeper")
    user.press("Return")
    assert (were_open, list(footage.rglob("dunes*"))) == ([False], [footage / COPY])
    user.click("Show in History")
    assert [row[5] for row in cells(user.window.history.moves)] == [
        "In the trash",
        "Kept, and now named dunes copy.mp4",
    ]
    user.click("Put this file back")
    assert sorted(footage.rglob("dunes*")) == [footage / KEEPER, footage / COPY]


def test_a_drop_that_is_left_out_of_a_plan_is_no_keeper(user, footage):
    for path in COPY, KEEPER:
        mark(user, footage / path, Decision.DROP)
    dialog = open_plan(user, {user.library.core.file(footage / COPY).id})
    assert [row[5] for row in cells(dialog.table)] == ["Stays. No other file that stays holds its content"]
    assert "is lost" not in user.text


def test_preparing_stops_for_its_own_marks_and_for_moves(user, footage, monkeypatch):
    jobs, trim = [], footage / "exports/bay trim.mp4"
    monkeypatch.setattr(preparer, "prepare", lambda _library, job, *_: jobs.append(job) or job.sleep(60))
    monkeypatch.setattr(preparer, "_PAUSE_MS", 20)
    user.window.preparer.timer.start(20)

    def release():
        user.library.release_files()
        user.library.resume()

    def apply_another():
        user.library.applier.start(Plan([]), None, {})

    for stop in lambda: mark(user, trim, Decision.KEEP), release, apply_another, user.window.finish:
        mark(user, trim, Decision.DROP)
        user.wait(lambda: jobs and not jobs[-1].is_cancelled)
        job = jobs[-1]
        mark(user, footage / COPY, Decision.KEEP)
        assert not job.is_cancelled
        stop()
        assert job.is_cancelled
