"""What `tell revise` sends, and where it may send it."""

import json
import socket
from pathlib import Path

import pytest

from lsp.harness import FILLER
from rewriting.mock_model import (
    FLAGGED,
    MENDED,
    SECOND,
    paragraph_of,
    response,
    serving,
    without_zebras,
)

pytestmark = pytest.mark.usefixtures("draft")


@pytest.fixture
def no_connections(monkeypatch):
    """Records any look-up or connection, and lets none happen."""
    tried = []

    def refuse(*arguments, **_):
        tried.append(arguments)
        raise OSError("refused by the test")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    for name in ("connect", "connect_ex"):
        monkeypatch.setattr(socket.socket, name, refuse)
    return tried


def test_the_model_gets_one_paragraph_its_findings_and_its_surroundings(revise, model, monkeypatch):
    monkeypatch.setenv("TELL_REWRITE_KEY", "a-key")
    revise("a.md", "--line", 3, "--model", "small")
    request, headers = model.requests[0], model.headers[0]
    asked = request["messages"][-1]["content"]
    assert (paragraph_of(request), request["model"]) == (FLAGGED, "small")
    assert "A zebra." in asked and "The trip" in asked and FILLER[:40] in asked
    assert FILLER not in asked and SECOND not in asked
    assert (headers["path"], headers["Authorization"]) == ("/v1/chat/completions", "Bearer a-key")


@pytest.mark.parametrize(
    ("name", "piece"),
    [
        ("a.md", "`hush  hush`"),
        ("a.md", "<!-- hush,\nhush -->"),
        ("a.md", "[hush](https://example.org/hush)"),
        ("a.md", "“hush, a yak”"),
        ("a.md", "CASE hush"),
        ("a.md", "<!-- tell-off -->hush<!-- tell-on -->"),
        ("a.md", "{1} `hush`"),
        ("a.tex", r"\cite{hush}"),
        ("a.tex", "``hush''"),
        ("a.rst", ":ref:`hush`"),
        ("a.org", "[[https://example.org][hush]]"),
        ("a.adoc", "https://example.org[hush]"),
    ],
)
def test_what_is_hidden_never_reaches_the_model_and_comes_back_unchanged(revise, model, name, piece):
    Path("tell.toml").write_text(f'skip = ["CASE hush"]\n{Path("tell.toml").read_text()}')
    around, own = f"The log has {piece} in it.", f"A zebra was there, and {piece} was in the log."
    Path(name).write_text(before := f"{around}\n\n{own}\n\n{around}\n")
    model.answer = lambda request: "It is." if len(model.requests) == 1 else without_zebras(request)
    revise(name, "--write", "--candidates", 1, "--rounds", 2)
    assert "hush" not in json.dumps(model.requests)
    assert Path(name).read_text().split() == before.replace("zebra", "zeebra").split()
    assert Path(name).read_text().count(piece) == 3


@pytest.mark.parametrize(
    ("url", "line"),
    [
        ("", "no model is set up"),
        ("http://model.invalid/v1", "model.invalid is not this machine"),
        ("http://localhost.model.invalid", "is not this machine"),
        ("http://127.0.0.1.model.invalid", "is not this machine"),
        ("http://localhost@model.invalid", "model.invalid is not this machine"),
        ("http://model.invalid#@localhost", "is not this machine"),
        ("http://192.0.2.1:8080", "is not this machine"),
        ("http://[2001:db8::1]", "is not this machine"),
        ("model.invalid:8080", "must be a URL"),
        ("http://model.invalid:99999", "must be a URL"),
        ("ftp://model.invalid", "must be a URL"),
    ],
)
def test_no_connection_is_tried_without_an_address_or_without_consent(tell, no_connections, url, line):
    result = tell("revise", "a.md", "--url", url)
    assert (result.exit_code, no_connections) == (2, [])
    assert line in result.stderr and result.stderr.count("\n") == 1


@pytest.fixture
def proxy(monkeypatch):
    with serving() as served:
        for name in ("http_proxy", "https_proxy", "all_proxy"):
            monkeypatch.setenv(name, served.url.removesuffix("/v1"))
            monkeypatch.setenv(name.upper(), served.url.removesuffix("/v1"))
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        yield served


def test_a_proxy_never_sees_text_that_is_meant_for_this_machine(revise, model, proxy):
    assert revise("a.md").exit_code == 0
    assert model.requests and not proxy.requests


def test_with_consent_another_machine_is_reached_through_the_proxy(tell, proxy):
    assert f"+{MENDED}" in tell("revise", "a.md", "--url", "http://model.invalid", "--allow-remote").stdout
    assert proxy.headers[0]["path"] == "http://model.invalid/v1/chat/completions"


def test_a_proxy_that_cannot_be_used_gives_one_line(tell, proxy, no_connections, monkeypatch):
    monkeypatch.setenv("http_proxy", "gopher://proxy.invalid")
    result = tell("revise", "a.md", "--url", "http://model.invalid", "--allow-remote")
    assert "check the proxy" in result.stderr and not no_connections


def test_a_redirect_is_not_followed(revise, model):
    with serving() as elsewhere:
        model.says(response(307, b"", Location=f"{elsewhere.url}/chat/completions"))
        assert "redirect" in revise("a.md", "--allow-remote").stderr
        assert not elsewhere.requests


def test_the_environment_may_name_the_address_and_a_settings_file_may_not(tell, model, monkeypatch):
    settings = Path("tell.toml").read_text()
    Path("tell.toml").write_text(f'{settings}[rewrite]\nurl = "{model.url}"\n')
    assert (tell("revise", "a.md").exit_code, model.requests) == (2, [])
    Path("tell.toml").write_text(settings)
    monkeypatch.setenv("TELL_REWRITE_URL", model.url)
    assert f"+{MENDED}" in tell("revise", "a.md").stdout
