"""Find References in a workspace of 1,000,000 words, and typing while its files are first read.

    python benchmarks/references.py FOLDER

FOLDER holds the Markdown that the workspace is made from.
"""

import itertools
import sys
import tempfile
from pathlib import Path

from editor import document, marked, show, show_typing, started, timed

from tell_engine.text import parse

WORDS = 1_000_000
DRAFT = "The gate and the plan."


def fill(workspace: Path, folder: Path) -> int:
    """Copies are marked, so that they share no work. Gives the number of files."""
    texts, words = [path.read_text(encoding="utf-8") for path in sorted(folder.rglob("*.md"))], 0
    sizes = [parse(text).words for text in texts]
    for number, (text, size) in enumerate(itertools.cycle(zip(texts, sizes, strict=True)), 1):
        (workspace / f"{number}.md").write_text(marked(text, f"v{number}"), encoding="utf-8")
        if (words := words + size) >= WORDS:
            break
    return number


def main(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as name, started(Path(name), models="off") as server:
        files, uri = fill(Path(name), folder), Path(name, "draft.md").as_uri()

        def at(word: str) -> object:
            position = {"line": 0, "character": DRAFT.index(word)}
            return {
                "textDocument": {"uri": uri},
                "position": position,
                "context": {"includeDeclaration": True},
            }

        server.open(text := document(folder, 10_000))
        item = {"uri": uri, "languageId": "markdown", "version": -1, "text": DRAFT}
        server.send("textDocument/didOpen", {"textDocument": item})
        show_typing("before any search", server, text, 100, 25)
        server.send("textDocument/references", at("gate"), id=2)
        show_typing("while the files are read", server, text, 100, 25)
        server.ask("textDocument/references", at("gate"))
        show(f"CPU to read {files} files", server.cpu_seconds(workers=True), "s")
        for word in ("gate", "plan"):
            before = server.cpu_seconds(workers=True) + server.cpu_seconds(workers=False)
            wall = timed(server.ask, "textDocument/references", at(word))
            spent = server.cpu_seconds(workers=True) + server.cpu_seconds(workers=False) - before
            uses = len(server.ask("textDocument/references", at(word)))
            show(f"references to {word}, {uses:,} uses", wall, "ms", 1000, f"CPU {1000 * spent:.0f}")
        show("memory of the worker", sum(p.memory_info().rss for p in server.process.children()) / 1e6, "MB")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
