import pytest
import streamlit as st

from pages.host import warm_up


@pytest.mark.parametrize(
    ("host", "path", "certificate", "printed"),
    [
        ("localhost", "", None, "http://localhost:8501"),
        ("localhost", "nlp", None, "http://localhost:8501/nlp/"),
        ("::1", "/a/b/", "cert.pem", "https://[::1]:8501/a/b/"),
    ],
)
def test_the_printed_address_is_the_servers_own(monkeypatch, host, path, certificate, printed):
    options = {"address": host, "port": 8501, "baseUrlPath": path, "sslCertFile": certificate}
    monkeypatch.setattr(st, "get_option", lambda name: options[name.removeprefix("server.")])
    assert warm_up._address() == printed
