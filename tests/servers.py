"""Servers on loopback: files over HTTP, S3, a model hub, and a vision model's API."""

import hashlib
import json
import os
import re
import threading
from contextlib import contextmanager
from functools import partial
from http.server import BaseHTTPRequestHandler, SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from openai.types.chat import ChatCompletion


@contextmanager
def _serving(handler):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.url, server.requests, server.replies = f"http://127.0.0.1:{server.server_port}", [], []
        server.headers = []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


class _Files(SimpleHTTPRequestHandler):
    def do_GET(self):
        path, wanted = Path(self.translate_path(self.path)), re.match(r"bytes=(\d+)-(\d+)", self.headers["Range"] or "")
        if not (wanted and path.is_file()):
            return super().do_GET()
        data = path.read_bytes()
        first, last = int(wanted[1]), min(int(wanted[2]), len(data) - 1)
        self.server.requests.append((path.name, first, last))
        self.send_response(206)
        self.send_header("Content-Range", f"bytes {first}-{last}/{len(data)}")
        self.send_header("Content-Length", str(last + 1 - first))
        self.end_headers()
        return self.wfile.write(data[first : last + 1])

    def log_message(self, *_):
        pass


def file_server(folder):
    """Its `requests` are the ranges that were asked for."""
    return _serving(partial(_Files, directory=folder))


class _Vision(BaseHTTPRequestHandler):
    def do_POST(self):
        question = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers["Authorization"], question))
        self.server.headers.append(self.headers)
        replies = self.server.replies or ['{"answer": "same scene", "reason": "The balloons have moved."}']
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        if isinstance(reply, threading.Event):
            reply.wait()
            return
        status, body = 200, reply
        if isinstance(reply, int):
            error = {"message": f"No, {self.headers['Authorization']}", "type": "error", "param": None, "code": None}
            status, body = reply, json.dumps({"error": error}).encode()
        elif isinstance(reply, str):
            choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": reply}}
            answer = ChatCompletion(
                id="1", object="chat.completion", created=0, model=question["model"], choices=[choice]
            )
            body = answer.model_dump_json().encode()
        self.send_response(status)
        for name, value in {
            "Content-Type": "application/json",
            "Content-Length": len(body),
            "Retry-After": 0,
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def vision_server():
    """Gives its `replies` in turn, and the last from then on: a text, a status, a raw body, or an event to wait for."""
    return _serving(_Vision)


class _Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append(self.path)
        self.server.headers.append(self.headers)
        found = self.server.files.get(self.path.partition("/resolve/")[2].partition("/")[2], 404)
        status, body = (found, b"") if isinstance(found, int) else (200, found)
        self.send_response(status)
        if status == 404:
            self.send_header("X-Error-Code", "EntryNotFound")
        self.send_header("X-Repo-Commit", "1" * 40)
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return body

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def log_message(self, *_):
        pass


@contextmanager
def hub_server():
    """Every model has its `files`: by name, the bytes or a status. Its `requests` are paths."""
    with _serving(_Hub) as server:
        server.files = {}
        yield server


@contextmanager
def s3_server(monkeypatch, bucket, has_credentials=True):
    """Gives the bucket's owner, who always has credentials."""
    import s3fs
    from moto.server import ThreadedMotoServer

    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    for name in [name for name in os.environ if name.startswith(("AWS_", "FSSPEC_S3"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("BOTO_CONFIG", os.devnull)
    credentials = {"ACCESS_KEY_ID": "test", "SECRET_ACCESS_KEY": "test"} if has_credentials else {}
    for name, value in {
        "ENDPOINT_URL": f"http://127.0.0.1:{server.get_host_and_port()[1]}",
        **credentials,
        "SHARED_CREDENTIALS_FILE": os.devnull,
        "CONFIG_FILE": os.devnull,
        "DEFAULT_REGION": "us-east-1",
        "EC2_METADATA_DISABLED": "true",
    }.items():
        monkeypatch.setenv(f"AWS_{name}", value)
    store = s3fs.S3FileSystem(key="test", secret="test", use_listings_cache=False, skip_instance_cache=True)
    try:
        store.mkdir(bucket)
        yield store
    finally:
        s3fs.S3FileSystem.clear_instance_cache()
        server.stop()
