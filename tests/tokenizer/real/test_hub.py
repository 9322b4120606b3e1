"""Downloading, against a mock Hub on loopback."""

import socket
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants

from tokenizer.errors import InputError
from tokenizer.real import hub, load

FILE = b'{"model": {"vocab": {"a": 0}, "merges": []}}'
FAILURES = {
    "missing": (401, "RepoNotFound"),
    "gated": (401, "GatedRepo"),
    "bare": (404, "EntryNotFound"),
    "blocked": (403, ""),
    "down": (503, ""),
}


class MockHub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append((self.command, self.path))
        name = self.path.split("/")[2]
        status, code = FAILURES.get(name, (200, ""))
        body = FILE[:20] if name == "broken" else FILE
        self.send_response(status)
        self.send_header("X-Error-Code", code)
        self.send_header("X-Repo-Commit", "0" * 40)
        self.send_header("ETag", f'"{name}"')
        self.send_header("Content-Length", str(10**9 if name == "huge" else len(body)))
        self.end_headers()
        return body

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def log_message(self, *_):
        pass


@pytest.fixture
def point_at(monkeypatch, tmp_path):
    def point(port):
        endpoint = f"http://127.0.0.1:{port}"
        monkeypatch.setattr(constants, "ENDPOINT", endpoint)
        monkeypatch.setattr(
            constants, "HUGGINGFACE_CO_URL_TEMPLATE", endpoint + "/{repo_id}/resolve/{revision}/{filename}"
        )

    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    return point


@pytest.fixture
def requests(point_at):
    with ThreadingHTTPServer(("127.0.0.1", 0), MockHub) as server:
        server.requests = []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        point_at(server.server_port)
        yield server.requests
        server.shutdown()


def failure(name):
    with pytest.raises(InputError) as caught:
        load(hub.download(name))
    assert str(caught.value)
    return caught.value.code


def test_download_reports_progress_and_fills_the_cache(requests):
    reports = []
    assert hub.cached("mock/good") is None
    assert hub.download("mock/good", lambda *report: reports.append(report)) == FILE
    assert reports[-1] == (len(FILE), len(FILE))
    assert {path for _, path in requests if "mock" in path} == {"/mock/good/resolve/main/tokenizer.json"}
    requests.clear()
    assert hub.cached("mock/good") == hub.download("mock/good") == FILE
    assert not requests


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("missing", "hub_missing"),
        ("gated", "hub_gated"),
        ("bare", "hub_no_tokenizer"),
        ("blocked", "hub_forbidden"),
        ("down", "hub_failed"),
        ("broken", "real_broken"),
    ],
)
def test_each_failure_has_its_message(requests, name, code):
    assert failure(f"mock/{name}") == code


def test_an_oversized_file_is_not_downloaded(requests):
    assert failure("mock/huge") == "limit_tokenizer_bytes"
    assert [method for method, path in requests if "mock" in path] == ["HEAD"]


@pytest.mark.parametrize(
    "name", ["", "a b", "a/b/c", "../a", "/a", "http://127.0.0.1/a", "a?b", "한글", "C:\\a"]
)
def test_a_malformed_name_reaches_nothing(requests, name):
    assert failure(name) == "hub_bad_name"
    assert not requests


def test_a_cache_that_cannot_be_written(requests, monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "file"))
    assert failure("mock/good") == "hub_not_saved"


@pytest.mark.parametrize("listening", [False, True], ids=["refused", "silent"])
def test_no_network_is_reported_quickly(point_at, monkeypatch, listening):
    monkeypatch.setattr(hub, "PATIENCE_SECONDS", 0.5)
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        if listening:
            server.listen()
        point_at(server.getsockname()[1])
        started = time.monotonic()
        assert failure("mock/good") == "hub_offline"
        assert time.monotonic() - started < 3
