"""What `tell revise` does when the model's server is busy, slow, down or broken."""

import socket
import time

import pytest

from rewriting.mock_model import (
    MENDED,
    completion,
    response,
)

pytestmark = pytest.mark.usefixtures("draft")


def test_a_request_has_nothing_that_a_reasoning_model_rejects(revise, model):
    model.says(completion([{"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": MENDED}]))
    assert f"+{MENDED}" in revise("a.md", "--line", 3, "--model", "thinker").stdout
    assert model.requests[0].keys() == {"model", "messages"}


@pytest.mark.parametrize(
    ("answer", "why"),
    [
        (completion(None), "declined, or sent an empty answer"),
        (completion(None, "length"), "ran out of tokens, which reasoning can use up"),
        (completion("<think>First,", "length"), "ran out of tokens, which reasoning can use up"),
    ],
)
def test_a_missing_answer_is_blamed_on_neither_the_guards_nor_the_address(revise, model, answer, why):
    model.says(answer)
    assert revise("a.md", "--line", 3).stderr.startswith(f"tell: a.md:3: No rewrite: the model {why}")


def test_a_busy_server_is_asked_again_a_few_times(revise, model):
    model.says(busy := response(429, b"", **{"Retry-After": "0"}), busy, MENDED)
    assert f"+{MENDED}" in revise("a.md", "--line", 3).stdout
    model.requests.clear()
    model.says(busy)
    assert revise("a.md").stderr.endswith("answered with the error 429\n") and len(model.requests) == 6


def trickle(handler):
    handler.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n")
    for _ in range(500):
        handler.wfile.write(b" ")
        time.sleep(0.02)


@pytest.mark.parametrize(
    ("answer", "line"),
    [
        (response(200, b"<html>Hello</html>"), "did not answer with a chat completion"),
        (response(200, b'{"choices": []}'), "did not answer with a chat completion"),
        (response(200, b"[" * 100_000), "did not answer with a chat completion"),
        (response(200, b" " * 2_000_000), "did not answer with a chat completion"),
        (response(404, b'{"error": {"message": "no such\\nmodel\\u001b"}}'), "the error 404: no such model"),
        (response(500, b"\xff"), "the error 500"),
        (lambda handler: handler.wfile.write(b"garbage\r\n\r\n"), "broke before it had answered"),
        (lambda handler: None, "broke before it had answered"),
    ],
)
def test_a_server_that_misbehaves_gives_one_line(revise, model, answer, line):
    model.says(answer)
    result = revise("a.md")
    assert (result.exit_code, result.stdout) == (2, "")
    assert line in result.stderr and result.stderr.count("\n") == 1


def test_a_server_that_trickles_runs_out_of_time(revise, model):
    model.says(trickle)
    assert revise("a.md", "--timeout", 0.3).stderr.endswith("did not answer within 0.3 seconds\n")


def test_a_server_that_is_down_gives_one_line(tell):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        name = f"127.0.0.1:{unused.getsockname()[1]}"
        result = tell("revise", "a.md", "--url", f"http://me:secret@{name}")
    assert result.stderr == f"tell: could not connect to the model's server at {name}; is it running?\n"


def test_what_was_found_before_the_server_failed_is_still_shown(revise, model):
    model.says(MENDED, MENDED, response(503, b""))
    result = revise("a.md")
    assert result.exit_code == 2 and f"+{MENDED}" in result.stdout
