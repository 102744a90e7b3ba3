import os
import threading
from contextlib import closing

import pytest
from servers import vision_server

from provena_desktop.exchange import vision
from provena_desktop.model.errors import Refusal

ANSWER = '{"answer": "different", "reason": "Other {balloons}."}'
DRAFT = '{"answer": "same scene", "reason": "A draft."}'


@pytest.fixture
def server(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv(vision.KEY_VARIABLE, "ours")
    with vision_server() as server:
        yield server


def ask(address):
    with closing(vision.VisionModel(f"{address}/v1", "eyes")) as model:
        return model.ask([b"frame"])


def test_nothing_that_is_meant_for_openai_is_sent(server, monkeypatch):
    for name in "API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID":
        monkeypatch.setenv(f"OPENAI_{name}", "secret")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Gateway: secret\nAuthorization: Bearer secret\nUser-Agent: secret")
    ask(server.url)
    [headers] = server.headers
    assert "secret" not in str(headers)
    assert headers["Authorization"] == "Bearer ours"


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "LOCALHOST"])
@pytest.mark.parametrize("variable", ["http_proxy", "ALL_PROXY"])
def test_this_machine_is_never_reached_through_a_proxy(server, monkeypatch, host, variable):
    with vision_server() as proxy:
        monkeypatch.setenv(variable, proxy.url)
        ask(f"http://{host}:{server.server_port}")
    assert (len(server.requests), len(proxy.requests)) == (1, 0)


def test_another_machine_is_reached_through_the_proxy(server, monkeypatch):
    monkeypatch.setattr(vision, "_is_this_machine", lambda host: False)
    with vision_server() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        ask(server.url)
        monkeypatch.setenv("http_proxy", proxy.url.replace("http", "gopher"))
        with pytest.raises(Refusal, match="proxy"):
            ask(server.url)
    assert (len(server.requests), len(proxy.requests)) == (0, 1)


def test_which_hosts_are_this_machine():
    assert all(map(vision._is_this_machine, ["::1", "127.0.0.2", "0.0.0.0", "a.localhost", "::ffff:127.0.0.1"]))
    assert not any(map(vision._is_this_machine, ["localhost.example", "notlocalhost", "192.0.2.1"]))


def test_a_question_that_the_model_may_have_worked_on_is_not_repeated(server, monkeypatch):
    server.replies[:] = [500, silence := threading.Event()]
    monkeypatch.setattr(vision, "TIMEOUT", 0.5)
    for cause in "refused", "did not answer":
        with pytest.raises(vision.Unanswered, match=cause):
            ask(server.url)
    silence.set()
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    "reply",
    [
        f"<think>The set {{A, B}}, or {DRAFT}</think>\n{ANSWER}",
        f"Its template opened the thought. {DRAFT}</think>{ANSWER}",
        f"<THINKING>{{</THINKING>```json\n{ANSWER}\n```",
        f"Of {{A, B}}: {ANSWER} I hope that {{helps}}.",
    ],
)
def test_braces_around_the_answer_are_passed_over(server, reply):
    server.replies.append(reply)
    opinion = ask(server.url)
    assert (opinion.answer, opinion.reason) == ("different", "Other {balloons}.")


@pytest.mark.parametrize("reply", [f"<think>{DRAFT}", f"<think>{DRAFT}</think>I cannot tell."])
def test_a_thought_is_not_an_answer(server, reply):
    server.replies.append(reply)
    with pytest.raises(vision.Unanswered, match="malformed"):
        ask(server.url)
