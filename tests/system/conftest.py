import pytest
from other_systems import act_as_windows


@pytest.fixture
def windows_rules(monkeypatch):
    act_as_windows(monkeypatch)


@pytest.fixture
def twins(desk):
    """Two identical clips, of which `copies/a.mp4` is marked drop."""
    desk.put("a.mp4", 1, 1)
    desk.put("copies/a.mp4", 1, 1)
    desk.run("scan", "--exact", desk.footage)
    desk.mark("drop", "copies/a.mp4")
    return desk
