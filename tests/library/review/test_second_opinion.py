import base64
import threading

import pytest
from clips import footage
from desk import contents, wait_until
from servers import vision_server

from provena_desktop.exchange import vision
from provena_desktop.jobs.job import Job
from provena_desktop.library.review import second_opinion
from provena_desktop.model.errors import Cancelled

KEY = "sk-very-secret"


@pytest.fixture
def server(desk, monkeypatch):
    monkeypatch.setenv(vision.KEY_VARIABLE, KEY)
    desk.put("morning.mp4", footage(11, fixed_camera=True))
    desk.put("noon.mp4", footage(11, fixed_camera=True), start=100)
    desk.put("other.mp4", 2)
    desk.put("other small.mp4", 2, size=(240, 136))
    desk.scan()
    with vision_server() as server:
        server.words = "opinion", "--address", f"{server.url}/v1", "--model", "eyes"
        yield server


def test_frames_leave_only_when_confirmed_and_only_once(desk, server, own_home):
    before = desk.rows("pairs")
    assert f"6 frames of 1 pair to eyes at {server.url}/v1" in desk.run(*server.words).output
    assert not server.requests
    server.replies.append('```json\n{"answer": "Same recording", "reason": "=1+1"}\n```')
    for _ in range(2):
        [row] = desk.rows(*server.words, "--yes")
        assert list(row.values())[2:] == ["same recording", "=1+1", "eyes", vision.PROMPT_VERSION]
    [(path, authorization, question)] = server.requests
    assert (path, authorization) == ("/v1/chat/completions", f"Bearer {KEY}")
    pictures = [part["image_url"]["url"].partition(",")[2] for part in question["messages"][0]["content"][1:]]
    assert [base64.b64decode(picture)[:2] for picture in pictures] == [b"\xff\xd8"] * 6
    assert "morning" not in str(question)
    assert (desk.rows("pairs"), desk.decisions()) == (before, {})
    assert not any(KEY.encode() in data for folder in (desk.top, own_home) for data in contents(folder).values())


def test_failures_are_reported_and_asked_again(desk, server, monkeypatch):
    silence = threading.Event()
    causes = {
        429: "rate limit",
        401: "refused",
        "I cannot tell.": "malformed",
        b"{}": "malformed",
        b"<html>": "malformed",
    }
    for reply, cause in (
        causes | {'{"answer": "maybe", "reason": ""}': "malformed", silence: "did not answer"}
    ).items():
        server.replies[:] = [reply]
        with monkeypatch.context() as patch:
            patch.setattr(vision, "TIMEOUT", 0.05 if reply is silence else vision.TIMEOUT)
            said = desk.run(*server.words, "--yes", status=1).output
        assert cause in said
        assert KEY not in said
    silence.set()
    server.replies[:] = [429, '{"answer": "different", "reason": "Other balloons."}']
    assert [row["answer"] for row in desk.rows(*server.words, "--yes")] == ["different"]


def test_cancelling_does_not_wait_for_a_silent_server(desk, server):
    server.replies.append(silence := threading.Event())
    questions, job = second_opinion.prepare(desk.library, f"{server.url}/v1", "eyes"), Job()
    threading.Thread(target=lambda: (wait_until(lambda: server.requests), job.cancel())).start()
    with pytest.raises(Cancelled):
        second_opinion.ask(desk.library, job, questions)
    assert len(server.requests) == 1
    silence.set()


def test_there_is_no_default_address(desk):
    desk.run("opinion", "--yes", "--model", "eyes", status=2)
    assert "not a web address" in desk.run("opinion", "--address", "localhost:1", "--model", "m", status=1).output
    assert KEY not in desk.run("opinion", "--address", f"http://me:{KEY}@127.0.0.1/", "--model", "m", status=1).output
