"""Each command runs in a process of its own, since the hub's client reads the environment when it is imported."""

import os
import subprocess
import sys

import pytest
from models import tiny_model
from servers import hub_server

FORMER_DEFAULT = "onnx-community/dinov2-small"
SWITCHES = "ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY", "DISABLE_TELEMETRY", "DO_NOT_TRACK"


def python(code, *words, **variables):
    kept = {name: value for name, value in os.environ.items() if name not in SWITCHES and not name.startswith("HF_")}
    command = [sys.executable, "-c", code, *map(str, words)]
    return subprocess.run(command, env=kept | variables, capture_output=True, text=True)


@pytest.fixture
def hub(desk):
    def related(*words, library=desk.library.path, status=1):
        """As with the extra `related-onnx` alone."""
        code = "import sys; sys.modules['torch'] = None; from provena_desktop.cli.main import main; main()"
        variables = {"HF_ENDPOINT": server.url, "HF_HOME": str(desk.top / "hub"), "no_proxy": "127.0.0.1"}
        done = python(code, "--library", library, "related", *words, ORT_DISABLE_TELEMETRY="1", **variables)
        assert done.returncode == status, done.stderr
        return done.stderr

    with hub_server() as server:
        server.related = related
        server.files = {path.name: path.read_bytes() for path in tiny_model(desk.top / "model").iterdir()}
        server.files["config.json"] = b"{}"
        yield server


def test_telemetry_is_off_before_onnxruntime_is_imported(tmp_path):
    # A stand-in, so that a failure of this test reports nothing to anyone.
    (tmp_path / "onnxruntime.py").write_text(
        "import os\nraise SystemExit(os.environ.get('ORT_DISABLE_TELEMETRY', '0'))"
    )
    code = """
import pathlib, sys
sys.path.insert(0, sys.argv[1])
from provena_desktop.embedding.encoder import Encoder
Encoder(pathlib.Path(sys.argv[2]))
"""
    assert python(code, tmp_path, tiny_model(tmp_path / "model") / "model.onnx").stderr.strip() == "1"


def test_a_download_asks_for_nothing_but_the_model(hub):
    hub.related("--model", "some/model", "--download", status=0)
    assert all(path.startswith("/some/model/resolve/") for path in hub.requests)
    assert not any("agent/" in headers["User-Agent"] for headers in hub.headers)


def test_weights_that_cannot_run_are_not_downloaded(hub):
    for words in (), ("--download",):
        assert "pip install '.[related]'" in hub.related(*words)
    assert not hub.requests
    hub.files |= {"model.onnx": 404, "model.safetensors": b"weights"}
    assert "pip install '.[related]'" in hub.related("--model", "some/model", "--download")
    assert not any(path.endswith("safetensors") for path in hub.requests)


def test_a_failed_download_gives_each_cause_once(hub):
    hub.files |= {"onnx/vision_model.onnx": 403, "onnx/model.onnx": 403, "vision_model.onnx": 410, "model.onnx": 404}
    said = hub.related("--model", "some/model", "--download")
    assert [said.count(cause) for cause in ("403 Forbidden", "410 Gone", "no such file")] == [1, 1, 1]
    assert "check your connection" not in said


@pytest.mark.slow
def test_the_former_default_keeps_working_without_pytorch(hub, desk, desks):
    desk.put("a.mp4")
    desk.scan()
    hub.related("--model", FORMER_DEFAULT, "--download", status=0)
    hub.requests.clear()
    desk.put("b.mp4", 2)
    desk.scan()
    hub.related(status=0)
    hub.related(library=desks().library.path, status=0)
    assert not hub.requests
