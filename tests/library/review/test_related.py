import sys

import pytest
from clips import footage, join_clips, piece
from models import tiny_model

from provena_desktop.embedding.weights import DEFAULT_MODEL
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.library.review import related
from provena_desktop.model.advice.related import Neighbour, Relations, Shot

HARBOUR, HILL = footage(11, fixed_camera=True), footage(12, fixed_camera=True)


def groups(desk, *words):
    found = {}
    for row in desk.rows("related", *words):
        found.setdefault(row["group"], []).append(desk.name(row["path"]))
    return sorted(map(sorted, found.values()))


def test_shots_of_one_scene_are_grouped_without_their_copies(desk):
    desk.put("harbour.mp4", HARBOUR)
    desk.put("harbour twin.mp4", HARBOUR)
    desk.put("hill.mp4", HILL)
    desk.put("hill small.mp4", HILL, size=(240, 136))
    desk.put("other.mp4", 3)
    join_clips(desk / "reel.mp4", [piece(HARBOUR, 3, start=100), piece(HILL, 3, start=200)])
    desk.scan()
    before = desk.rows("report"), desk.suggested()
    assert related.readiness(desk.library) is related.Readiness.OFF
    first, second = groups(desk, "--model", tiny_model(desk.top / "model"))
    assert first == ["harbour.mp4", "reel.mp4"]
    assert second in (["hill.mp4", "reel.mp4"], ["hill small.mp4", "reel.mp4"])
    assert (desk.rows("report"), desk.suggested()) == before
    stages = []
    relations = related.find_relations(desk.library, Job(lambda progress: stages.append(progress.stage)))
    assert Stage.EMBEDDING not in stages
    assert related.shot_thumbnail(desk.library, relations.shots[0]).startswith(b"\xff\xd8")


def test_groups_do_not_chain():
    shots = [Shot(None, video, 0.0) for video in range(6)]
    in_a_row = [[Neighbour(other, 0.9) for other in (n - 1, n + 1) if 0 <= other < 6] for n in range(6)]
    found = Relations(shots, in_a_row, lambda one, other: one == other).groups(0.8)
    assert [[shot.content for shot, _ in group] for group in found] == [[1, 0, 2], [3, 4]]


def test_nothing_is_downloaded_unasked_and_a_bad_model_is_named(desk, monkeypatch):
    desk.put("a.mp4")
    desk.scan()
    assert "add --download" in desk.run("related", "--model", f"{DEFAULT_MODEL}-absent", status=1).output
    assert "must hold" in desk.run("related", "--model", desk.footage, status=1).output
    model = tiny_model(desk.top / "model")
    (model / "model.onnx").write_text("text")
    assert "model.onnx cannot be used" in desk.run("related", "--model", model, status=1).output
    monkeypatch.setitem(sys.modules, "usearch", None)
    assert related.readiness(desk.library) is related.Readiness.NOT_INSTALLED
    assert "pip install '.[related]'" in desk.run("related", status=1).output
    assert desk.rows("report")


def test_the_default_model_tells_scenes_apart(desk):
    pytest.importorskip("transformers", reason="needs the extra related, and downloads 90 MB")
    for name, scene in {"harbour": HARBOUR, "hill": HILL}.items():
        desk.put(f"{name}.mp4", scene)
        desk.put(f"{name} later.mp4", scene, start=100)
    desk.scan()
    found = groups(desk, "--download", "--similarity", 0.97)
    assert found == [["harbour later.mp4", "harbour.mp4"], ["hill later.mp4", "hill.mp4"]]
