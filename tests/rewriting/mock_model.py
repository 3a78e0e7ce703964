"""A model's server on this machine, which says what a test tells it to."""

import json
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from lsp.harness import FILLER
from tell_models import cache_dir
from tell_models.readers.meaning import MODEL, open_meaning

FLAGGED = "We left the harbour at 6 with Maria, and a zebra watched us from the end of the pier."
MENDED = FLAGGED.replace("a zebra", "a zeebra")
"""The test pack's rule misses this spelling, and the entailment model still reads the same animal."""
SECOND = "On the way home we moored at the same pier in the rain, and the zebra saw us unload the boat."
DRAFT = f"# The trip\n\n{FLAGGED}\n\n{FILLER}\n\n{SECOND}\n"


def share_the_entailment_model(cache):
    """With a server that has a cache folder of its own, so that it need not download the model again."""
    open_meaning(lambda *_: None)
    (cache / "downloads").mkdir(parents=True)
    for folder in (cache_dir() / "downloads").glob(f"{MODEL.replace('/', '--')}*/"):
        (cache / "downloads" / folder.name).symlink_to(folder)


def paragraph_of(request):
    return request["messages"][-1]["content"].split("Paragraph to rewrite:\n")[1].split("\n\n")[0]


def without_zebras(request):
    return paragraph_of(request).replace("zebra", "zeebra")


@dataclass
class Model:
    answer: Callable = without_zebras
    """Given a request, the model's text, or else a function that writes the whole HTTP response."""
    url: str = ""
    requests: list = field(default_factory=list)
    headers: list = field(default_factory=list)
    may_answer: threading.Event = field(default_factory=threading.Event)

    def says(self, *answers):
        """In turn. The last is repeated."""
        queue = list(answers)
        self.answer = lambda _: queue.pop(0) if len(queue) > 1 else queue[0]


def response(status, body, **headers):
    def write(handler):
        handler.send_response(status)
        for header in {"Content-Length": len(body), **headers}.items():
            handler.send_header(*header)
        handler.end_headers()
        handler.wfile.write(body)

    return write


def completion(text, finish_reason="stop"):
    choice = {"message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}
    return response(200, json.dumps({"choices": [choice]}).encode())


@contextmanager
def serving() -> Iterator[Model]:
    model = Model()
    model.may_answer.set()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            model.headers.append({**self.headers, "path": self.path})
            model.requests.append(request)
            model.may_answer.wait()
            answer = model.answer(request)
            with suppress(OSError):
                (answer if callable(answer) else completion(answer))(self)

        def log_message(self, *_):
            """Keep the test's output clean."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        model.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield model
        finally:
            model.may_answer.set()
            server.shutdown()
