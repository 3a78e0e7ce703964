"""How many of the words that pandoc prints as prose does TELL read, or count in `left_out`?

    python benchmarks/unread.py FILE_OR_FOLDER... [--show 10]

AsciiDoc needs pandoc 3.9 or later on the PATH. Words are compared file by file, without regard to order.
Code, math and raw markup are not prose. A file that pandoc cannot read is counted apart.
"""

import argparse
import json
import re
import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tell_engine.text.document import parse_source
from tell_engine.text.formats import format_of
from tell_server.workspace.discovery import discover
from tell_server.workspace.files import read_source

READERS = {"markdown": "gfm", "word": "docx", "opendocument": "odt", "notebook": "ipynb"}
"""pandoc's name for a format, where it is not TELL's."""
WORD = re.compile(r"[a-z]{2,}")
INLINE = frozenset("Emph Link Quoted SmallCaps Span Strong Subscript Superscript Underline".split())


def printed(node: Any) -> Iterator[str]:
    """The text of pandoc's tree, with a line end after each block."""
    match node:
        case {"t": "Str", "c": text}:
            yield text
        case {"t": "Cite"}:
            yield " "
        case {"t": kind, "c": inside}:
            yield from printed(inside)
            yield "\n" if kind in ("Para", "Plain", "Header") else "" if kind in INLINE else " "
        case {"t": _}:
            yield " "
        case list():
            for each in node:
                yield from printed(each)


def words_of(text: str) -> Counter[str]:
    """Addresses are not prose."""
    return Counter(WORD.findall(re.sub(r"https?://\S+", " ", text.lower())))


def measure(file: Path, show: int) -> Counter[str]:
    format = format_of(file.name)
    command = ["pandoc", "--sandbox", "-f", READERS.get(format.name, format.name), "-t", "json", str(file)]
    try:
        tree = json.loads(subprocess.run(command, capture_output=True, check=True, timeout=120).stdout)
    except subprocess.SubprocessError:
        return Counter(refused=1)
    text, document = "".join(printed(tree["blocks"])), parse_source(read_source(file), format)
    prose = words_of(text)
    unread = prose - words_of(" ".join(block.prose.text for block in document.blocks))
    missing = unread - words_of(" ".join(document.source[slice(*each.span)] for each in document.skipped))
    # The text that was skipped in a Word file is not in the source, so only its size can be compared.
    in_skipped = unread.total() if format.needs_extraction else unread.total() - missing.total()
    counted = min(in_skipped, sum(each.words for each in document.skipped))
    if show and (lost := unread.total() - counted) >= show:
        print(f"{file}: {lost} of {prose.total()} words, such as", *dict(missing.most_common(12)))
    return Counter(files=1, words=prose.total(), read=prose.total() - unread.total(), counted=counted)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", type=Path, nargs="+")
    parser.add_argument("--show", type=int, default=0, help="name each file that loses this many words")
    options = parser.parse_args()

    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for file in discover(options.paths)[0]:
        totals[file.suffix] += measure(file, options.show)
    print("| suffix | files | refused by pandoc | words | read | read or counted |\n" + "| --- " * 6 + "|")
    for suffix, total in sorted(totals.items()):
        read, both = (n / max(1, total["words"]) for n in (total["read"], total["read"] + total["counted"]))
        counts = (f"{total[name]:,}" for name in ("files", "refused", "words"))
        print("|", " | ".join([suffix, *counts, f"{read:.1%}", f"{both:.1%}"]), "|")


if __name__ == "__main__":
    main()
