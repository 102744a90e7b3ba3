"""Giving a keeper a dropped file's name and place, and putting single files back."""

import os
from itertools import count

import pytest
from platforms import IS_WINDOWS

from provena_desktop.files import moving
from provena_desktop.jobs.job import Job
from provena_desktop.library.apply import applying, history, naming, planning
from provena_desktop.model.errors import Refusal


@pytest.fixture
def marked(desk):
    for name in "card/C01", "trip/Bay", "trip/spare":
        desk.put(f"{name}.mp4").with_suffix(".srt").write_text("words")
    desk.scan()
    desk.mark("keep", "card/C01.mp4")
    desk.mark("drop", "trip/Bay.mp4", "trip/spare.mp4")
    return desk


def test_the_keeper_takes_the_name_and_one_file_is_put_back(marked):
    before, keeper = marked.on_disk(), marked.library.file(marked / "card/C01.mp4")
    marked.apply("--take-name", marked / "trip/Bay.mp4")
    assert set(marked.on_disk()) == {"trip/Bay.mp4", "trip/Bay.srt"}
    assert (marked.library.file(marked / "trip/Bay.mp4").id, marked.decisions()) == (
        keeper.id,
        {"trip/Bay.mp4": "keep"},
    )
    assert "Would delete 4 files" in marked.run("quarantine", "empty").output
    marked.run("undo", "--file", marked / "trip/Bay.mp4")
    assert set(before) - set(marked.on_disk()) == {"trip/spare.mp4", "trip/spare.srt"}
    assert "put back already" in marked.run("undo", "--file", marked / "trip/Bay.mp4", status=1).output
    marked.run("undo")
    assert (marked.on_disk(), marked.library.file(keeper.path).id) == (before, keeper.id)


def test_a_name_is_not_offered_where_something_would_break(marked):
    plan = planning.plan(marked.library, Job())
    for extra, make, reason in (
        ("link.mp4", lambda path: path.symlink_to(marked / "card/C01.mp4"), "would break"),
        ("link.mp4", lambda path: path.hardlink_to(marked / "card/C01.mp4"), "hard links"),
        ("card/C01.jpg", lambda path: path.write_text("still"), "must stay beside"),
        ("trip/Bay.de.srt", lambda path: path.write_text("Worte"), "not its own"),
        ("notes.txt", lambda path: path.write_text("notes"), "to become Bay.mp4 already"),
    ):
        make(marked / extra)
        with pytest.raises(Refusal, match=reason):
            naming.renamings_for(marked.library, Job(), plan, [marked / "trip/Bay.mp4", marked / "trip/spare.mp4"])
        (marked / extra).unlink()


@pytest.mark.parametrize("killed", ["apply", "undo"])
def test_a_crash_at_any_step_is_finished_or_undone(marked, monkeypatch, killed):
    before, library, left = marked.on_disk(), marked.library, [-1]

    def step():
        left[0] -= 1
        if left[0] == -1:
            raise KeyboardInterrupt

    def mortal(call):
        return lambda *arguments, **named: (step(), call(*arguments, **named), step())

    for name in ("rename",) if IS_WINDOWS else ("link", "unlink"):
        monkeypatch.setattr(os, name, mortal(getattr(os, name)))
    for steps in count():
        library.set_marks({library.file(marked / "trip/spare.mp4").id: None})
        marked.mark("drop", "trip/Bay.mp4")
        plan, has_crashed = planning.plan(library, Job()), False
        renamings = naming.renamings_for(library, Job(), plan, [marked / "trip/Bay.mp4"])
        try:
            left[0] = steps if killed == "apply" else -1
            applying.apply(library, Job(), plan, marked.quarantine, renamings)
            if killed == "undo":
                left[0] = steps
                history.undo_file(library, Job(), history.find_move(library, marked / "trip/Bay.mp4"))
        except KeyboardInterrupt:
            has_crashed = True
        left[0] = -1
        if killed == "apply" and steps % 2:
            applying.finish(library, Job(), library.batches()[0])
        history.undo(library, Job(), library.batches()[0])
        assert (marked.on_disk(), library.interrupted()) == (before, [])
        assert library.file(marked / "card/C01.mp4").id in library.marks()
        if not has_crashed:
            break
    assert steps > (5 if IS_WINDOWS else 10)


def test_a_keeper_is_not_parted_from_a_companion_that_cannot_follow(marked, monkeypatch):
    def move(source, target, *more, real=moving.move):
        if source == marked / "card/C01.srt":
            target.write_text("new work")
        real(source, target, *more)

    monkeypatch.setattr(moving, "move", move)
    assert "keeps its name" in marked.apply("--take-name", marked / "trip/Bay.mp4", status=1)
    assert set(marked.on_disk()) == {"card/C01.mp4", "card/C01.srt", "trip/Bay.srt"}
    assert ((marked / "trip/Bay.srt").read_text(), marked.library.interrupted()) == ("new work", [])


def test_undo_leaves_alone_a_file_that_has_replaced_the_keeper(marked):
    marked.apply("--take-name", marked / "trip/Bay.mp4")
    (marked / "trip/Bay.mp4").write_text("new work")
    assert "has moved or changed" in marked.run("undo", "--file", marked / "trip/Bay.mp4", status=1).output
    assert marked.on_disk() == {"trip/Bay.mp4": b"new work", "trip/Bay.srt": b"words"}
