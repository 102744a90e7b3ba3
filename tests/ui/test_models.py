import sys

import pytest
from clips import footage as recording
from clips import make_clip
from models import tiny_model
from servers import vision_server


@pytest.fixture
def user(footage, launch):
    for name, start in {"morning": 0, "noon": 100}.items():
        make_clip(footage / f"{name}.mp4", recording(11, fixed_camera=True), 4, start=start)
    user = launch()
    user.wait(lambda: "noon.mp4" in [file.path.name for file in user.settle().library.review.inventory.files.values()])
    return user


def test_related_shots_are_off_until_a_model_is_chosen(user, tmp_path):
    user.press("Ctrl+3")
    assert "Related shots are off" in user.text
    user.click("Choose a model")
    user.front.model.setText("nobody/absent")
    user.click("Use this model")
    assert "can be fetched from Hugging Face" in user.text
    user.click("Cancel")
    user.front.model.setText(str(tiny_model(tmp_path / "model")))
    user.click("Use this model")
    page = user.window.related
    page.slider.setValue(90)
    user.settle()
    assert {"morning.mp4", "noon.mp4"} in [{shot.file.path.name for shot, _ in each} for each in page.groups.items]
    assert page.sheet.model().rowCount() == len(page.groups.current)


def test_without_the_extra_the_tier_says_how_to_turn_it_on(launch, monkeypatch):
    monkeypatch.setitem(sys.modules, "usearch", None)
    user = launch()
    user.press("Ctrl+3")
    assert "pip install '.[related]'" in user.text


def test_a_model_that_cannot_run_is_not_offered_for_download(launch, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "torch", None)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "hub"))
    user = launch()
    user.press("Ctrl+3")
    user.click("Choose a model")
    user.click("Use this model")
    assert "pip install '.[related]'" in user.text
    assert "can be fetched" not in user.text


def test_a_second_opinion_is_confirmed_first_and_filters_the_review(user):
    with vision_server() as server:
        user.choose("Ask for a second opinion")
        user.front.address.setText(f"{server.url}/v1")
        user.front.model.setText("eyes")
        user.click("Continue")
        assert f"They will go to eyes at {server.url}/v1" in user.text
        assert not server.requests
        user.click("Send")
    user.click("Close")
    user.choose("Second opinion: same scene")
    user.press("4")
    user.review(next(name for name in user.listed if name in ("morning.mp4", "noon.mp4")))
    assert "eyes advises: same scene" in user.view.lanes.model().index(1, 0).data()
    user.choose("Second opinion: different")
    assert user.listed == []
