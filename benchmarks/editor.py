"""How the language server feels: start-up, typing, hover, and what it costs at rest.

    python benchmarks/editor.py FOLDER [--no-models | --only-scores]

FOLDER holds the Markdown that the documents are made from. A real `tell lsp` is driven over its pipes
without a debounce, and each time runs from sending a message to having decoded the answer.
"""

import argparse
import itertools
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psutil

from tell_engine.instruments.sampling import readable_blocks
from tell_engine.text import parse

URI = "untitled:benchmark"
TYPED = "and then we delve into the {:04} logs "
IDLE_SECONDS = 5


class Server:
    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin and process.stdout
        self.input, self.output, self.process = process.stdin, process.stdout, psutil.Process(process.pid)
        self.version = 0
        self.status: Any = None

    def send(self, method: str, params: object, **more: object) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.input.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.input.flush()

    def read_until(self, wanted: Callable[[Any], object]) -> Any:
        while True:
            length = int(self.output.readline().partition(b":")[2])
            while self.output.readline().strip():
                pass
            message = json.loads(self.output.read(length))
            if message.get("method") == "window/showMessage":
                sys.exit(message["params"]["message"])
            if message.get("method") == "tell/status":
                self.status = message["params"]["status"]
            if wanted(message):
                return message

    def ask(self, method: str, params: object) -> Any:
        self.send(method, params, id=1)
        return self.read_until(lambda message: message.get("id") == 1)["result"]

    def findings(self) -> list[Any]:
        def published(message: Any) -> bool:
            return (
                "diagnostics" in message.get("params", ())
                and message["params"].get("version") == self.version
            )

        return list(self.read_until(published)["params"]["diagnostics"])

    def open(self, text: str) -> list[Any]:
        item = {"uri": URI, "languageId": "markdown", "version": self.version, "text": text}
        self.send("textDocument/didOpen", {"textDocument": item})
        return self.findings()

    def edit(self, line: int, start: int, end: int, text: str) -> None:
        self.version += 1
        where = {"start": {"line": line, "character": start}, "end": {"line": line, "character": end}}
        document, changes = {"uri": URI, "version": self.version}, [{"range": where, "text": text}]
        self.send("textDocument/didChange", {"textDocument": document, "contentChanges": changes})
        self.findings()

    def edit_and_score(self, line: int, column: int, text: str) -> None:
        """A status ends each check. The first follows the edit, and the next the probe's reading."""
        self.edit(line, column, column, text)
        for _ in range(2):
            self.read_until(lambda message: message.get("method") == "tell/status")

    def wait_for_models(self) -> None:
        self.read_until(lambda message: self.status and not self.status["provisional"])

    def cpu_seconds(self, *, workers: bool) -> float:
        return sum(sum(p.cpu_times()[:2]) for p in (self.process.children() if workers else [self.process]))

    def megabytes(self) -> float:
        return float(self.process.memory_info().rss / 1e6)


@contextmanager
def started(root: Path | None = None, **settings: object) -> Iterator[Server]:
    command, pipe = [sys.executable, "-m", "tell_server", "lsp", "--debounce", "0"], subprocess.PIPE
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, stdin=pipe, stdout=pipe, cwd=folder) as process,
    ):
        server = Server(process)
        capabilities = {"experimental": {"tellStatus": True}, "general": {"positionEncodings": ["utf-16"]}}
        params = {"capabilities": capabilities, "initializationOptions": settings}
        server.ask("initialize", params | {"rootUri": root and root.as_uri()})
        server.send("initialized", {})
        yield server


def document(folder: Path, words: int) -> str:
    """The folder's text, up to so many words of prose. Repeats are marked, so that they share no work."""
    files = [path.read_text(encoding="utf-8") for path in sorted(folder.rglob("*.md"))]
    if not any(parse(text).words for text in files):
        sys.exit(f"{folder} holds no Markdown prose")
    parts: list[str] = []
    for lap in itertools.count():
        for text in (marked(text, f"v{lap}") if lap else text for text in files):
            for block in parse(text).blocks:
                words -= len(block.prose.words)
                if words <= 0:
                    return "\n\n".join([*parts, text[: block.span[1]]]) + "\n"
            parts.append(text)
    raise AssertionError


def marked(text: str, mark: str) -> str:
    for block in reversed(parse(text).blocks):
        text = f"{text[: block.span[1]]} {mark}{text[block.span[1] :]}"
    return text


def places(text: str) -> list[tuple[int, int]]:
    """The line and column at which each paragraph starts."""
    parsed = parse(text)
    starts = (block.span[0] for block in parsed.blocks if len(block.prose.words) >= 12)
    return [parsed.lines.locate(start) for start in starts]


def typing(server: Server, text: str, edits: int) -> list[float]:
    """Type a phrase a letter at a time, delete it, and go on to another paragraph."""
    chance, spots, times = random.Random(0), places(text), []
    while len(times) < edits:
        line, column = chance.choice(spots)
        phrase = TYPED.format(chance.randrange(10**4))
        for at, letter in enumerate(phrase, column):
            times.append(timed(server.edit, line, at, at, letter))
        times.append(timed(server.edit, line, column, column + len(phrase), ""))
    return times


def timed(work: Callable[..., object], *args: object) -> float:
    start = time.perf_counter()
    work(*args)
    return 1000 * (time.perf_counter() - start)


def p95(times: Sequence[float]) -> float:
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def show(what: str, value: float, unit: str, limit: float | None = None, note: str = "") -> None:
    verdict = "" if limit is None else f"{'ok' if value <= limit else 'OVER'} (limit {limit:,g})"
    print(f"{what:<52} {value:>8,.1f} {unit:<2}  {verdict:<19} {note}".rstrip(), flush=True)


def show_times(what: str, times: Sequence[float], limit: float, note: str = "") -> None:
    show(
        f"{what}, p95",
        p95(times),
        "ms",
        limit,
        f"median {statistics.median(times):.1f} of {len(times)}{note}",
    )


def show_typing(what: str, server: Server, text: str, edits: int, limit: float) -> None:
    """The CPU time is the steadier figure on a busy machine."""
    before = server.cpu_seconds(workers=False)
    times = typing(server, text, edits)
    spent = 1000 * (server.cpu_seconds(workers=False) - before) / len(times)
    show_times(f"edit to findings, {what}", times, limit, f"; mean CPU {spent:.1f}")


def show_idle(what: str, server: Server) -> None:
    time.sleep(1)
    before = server.cpu_seconds(workers=False) + server.cpu_seconds(workers=True)
    time.sleep(IDLE_SECONDS)
    spent = server.cpu_seconds(workers=False) + server.cpu_seconds(workers=True) - before
    show(f"CPU in {IDLE_SECONDS} idle seconds, {what}", 1000 * spent, "ms", 0)


def without_models(folder: Path) -> None:
    text, starts = document(folder, 10_000), []
    for _ in range(5):
        start = time.perf_counter()
        with started(models="off") as server:
            server.open(text)
            starts.append(1000 * (time.perf_counter() - start))
    show("start to first findings, 10,000 words, median of 5", statistics.median(starts), "ms", 1500)

    for words, edits, limit in ((10_000, 400, 25), (100_000, 200, 100)):
        with started(models="off") as server:
            found = len(server.open(text := document(folder, words)))
            show_typing(f"{words:,} words, {found} findings", server, text, edits, limit)
            show(f"memory, {words:,} words", server.megabytes(), "MB", 250)

    with started(models="off") as server:
        server.open("A first document, which loads the rules.")
        server.send("textDocument/didClose", {"textDocument": {"uri": URI}})
        line = " ".join(block.prose.text for block in parse(text).blocks)
        show("first findings, 1 MB on one line", timed(server.open, (line * 2)[:990_000]), "ms")

    with started(models="off") as server:
        server.open(text := document(folder, 1000))
        typing(server, text, 200)
        before = server.megabytes()
        typing(server, text, 5000)
        show(
            "growth over 5,000 edits, 1,000 words", server.megabytes() - before, "MB", 1, f"from {before:.1f}"
        )
        show_idle("without models", server)


def scores(folder: Path) -> None:
    """Type ten keys in each of 40 paragraphs. The first key has the probe read the whole paragraph."""
    parsed, chance = parse(text := document(folder, 10_000)), random.Random(0)
    blocks = [parsed.blocks[index] for index, _ in chance.sample(readable_blocks(parsed), 40)]
    firsts = []
    with started() as server:
        server.open(text)
        server.wait_for_models()
        # A document whose scores were all in the cache has not loaded the probe.
        server.edit_and_score(*places(text)[0], f"{uuid.uuid4().hex[:4]} ")
        for where, some in (("after any word", blocks[:30]), ("at a paragraph's end", blocks[30:])):
            times, before = [], server.cpu_seconds(workers=False) + server.cpu_seconds(workers=True)
            for block in some:
                words = block.prose.word_spans
                word = words[-1] if block in blocks[30:] else chance.choice(words)
                line, column = parsed.lines.locate(block.back(*word)[1])
                # The number keeps the cache from knowing the text. A space alone would not change the prose.
                for key in (f" {random.randrange(1000)}", *re.findall(" ?.", " more words")):
                    times.append(timed(server.edit_and_score, line, column, key))
                    column += len(key)
            spent = server.cpu_seconds(workers=False) + server.cpu_seconds(workers=True) - before
            show_times(f"edit to score, {where}", times, 100, f"; mean CPU {1000 * spent / len(times):.1f}")
            firsts += times[::10]
        show_times("edit to score, first keys only", firsts, 100)


def with_models(folder: Path) -> None:
    text = document(folder, 10_000)
    with started() as server:
        server.open(text)
        server.wait_for_models()
        show_idle("with models", server)
        show_typing("10,000 words, with models", server, text, 400, 25)

    # Text that no cache has seen, and all of it, keeps the models busy for longer than this takes.
    text = marked(text, uuid.uuid4().hex[:6])
    with started(token_budget=0) as server:
        spots = [found["range"]["start"] for found in server.open(text)]
        spots += [{"line": line, "character": column} for line, column in places(text)]
        server.read_until(lambda message: message.get("method") == "tell/status")
        server.read_until(lambda message: message.get("method") == "tell/status")
        times, before, start = [], server.cpu_seconds(workers=True), time.perf_counter()
        for spot in random.Random(0).choices(spots, k=300):
            times.append(
                timed(server.ask, "textDocument/hover", {"textDocument": {"uri": URI}, "position": spot})
            )
            time.sleep(0.02)
        busy = (server.cpu_seconds(workers=True) - before) / (time.perf_counter() - start)
        show_times("hover while the models are busy", times, 20, f"; worker at {busy:.0%} of a core")
        show("memory of the workers", sum(p.memory_info().rss for p in server.process.children()) / 1e6, "MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--no-models", action="store_true")
    parser.add_argument(
        "--only-scores", action="store_true", help="time only an edited paragraph's new score"
    )
    arguments = parser.parse_args()
    print(f"{psutil.cpu_count()} cores, load {psutil.getloadavg()[0]:.1f}")
    if not arguments.no_models:
        scores(arguments.folder)
    if not arguments.only_scores:
        without_models(arguments.folder)
    if not (arguments.no_models or arguments.only_scores):
        with_models(arguments.folder)


if __name__ == "__main__":
    main()
