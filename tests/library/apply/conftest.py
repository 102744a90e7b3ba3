import pytest
from other_systems import use_own_trash


@pytest.fixture(autouse=True)
def own_trash(monkeypatch, own_home):
    use_own_trash(monkeypatch, own_home / "data")
