"""How many of the words that pandoc prints as prose does TELL read, or count in `left_out`?

    python benchmarks/unread.py FILE_OR_FOLDER... [--show 10]

AsciiDoc needs pandoc 3.9 or later on the PATH. Words are compared file by file, without regard to order.
Code, math, addresses and macros are not prose. A file that pandoc cannot read is counted apart.

pandoc prints markup that it does not know as text, such as Sphinx's signatures and index entries. So there
are two figures: one for all that it prints, and one for its paragraphs that have a sentence's end.
"""

import argparse
import json
import re
import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tell_engine.text.document import Document, parse_source
from tell_engine.text.formats import format_of
from tell_server.workspace.discovery import discover
from tell_server.workspace.files import read_source

READERS = {"markdown": "gfm", "word": "docx", "opendocument": "odt", "notebook": "ipynb"}
"""pandoc's name for a format, where it is not TELL's."""
WORD = re.compile(r"[a-z]{2,}")
SENTENCE = re.compile(r"(?:\S+ +){3}\S*[\w)\"'”] ?[.!?:][)\"'”]?(?: +[A-Z]| *$)")
ADDRESS_OR_MACRO = re.compile(r"https?://\S+|\b\w+::?[^\s\[]*\[[^\s\]]*\]")
INLINE = frozenset("Emph Link Quoted SmallCaps Span Strong Subscript Superscript Underline".split())


def printed(node: Any) -> Iterator[str]:
    """The text of pandoc's tree, with a line end after each block."""
    match node:
        case {"t": "Str", "c": text}:
            yield text
        case {"t": "Cite"}:
            yield " "
        case {"t": "DefinitionList" | "LineBlock", "c": entries}:
            for entry in entries:
                for part in entry if entry and isinstance(entry[0], list) else [entry]:
                    yield from (*printed(part), "\n")
        case {"t": kind, "c": inside}:
            yield from printed(inside)
            yield "\n" if kind in ("Para", "Plain", "Header") else "" if kind in INLINE else " "
        case {"t": _}:
            yield " "
        case list():
            for each in node:
                yield from printed(each)


def words_of(text: str) -> Counter[str]:
    return Counter(WORD.findall(ADDRESS_OR_MACRO.sub(" ", text).lower()))


def missing_from(document: Document, prose: Counter[str]) -> int:
    """How many of these words are neither read nor counted."""
    unread = prose - words_of(" ".join(block.prose.text for block in document.blocks))
    missing = unread - words_of(" ".join(document.source[slice(*each.span)] for each in document.skipped))
    beyond_count = max(0, unread.total() - sum(each.words for each in document.skipped))
    # The text that was skipped in a Word file is not in the source, so only its size can be compared.
    return beyond_count if document.format.needs_extraction else max(beyond_count, missing.total())


def measure(file: Path, show: int) -> Counter[str]:
    format = format_of(file.name)
    command = ["pandoc", "--sandbox", "-f", READERS.get(format.name, format.name), "-t", "json", str(file)]
    try:
        tree = json.loads(subprocess.run(command, capture_output=True, check=True, timeout=120).stdout)
    except subprocess.SubprocessError:
        return Counter(refused=1)
    text, document = "".join(printed(tree["blocks"])), parse_source(read_source(file), format)
    total = Counter(files=1)
    for name, part in ("all", text), ("sentences", "\n".join(filter(SENTENCE.search, text.split("\n")))):
        prose = words_of(part)
        total.update({name: prose.total(), f"{name} missing": missing_from(document, prose)})
    if show and total["sentences missing"] >= show:
        print(f"{file}: {total['sentences missing']} of {total['sentences']} words in sentences are missing")
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", type=Path, nargs="+")
    parser.add_argument("--show", type=int, default=0, help="name each file that loses this many words")
    options = parser.parse_args()

    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for file in discover(options.paths)[0]:
        totals[file.suffix] += measure(file, options.show)
    print("| suffix | files | refused | words | read or counted | words in sentences | read or counted |")
    print("| --- " * 7 + "|")
    for suffix, total in sorted(totals.items()):
        cells = [suffix, str(total["files"]), str(total["refused"])]
        for name in ("all", "sentences"):
            cells += [f"{total[name]:,}", f"{1 - total[f'{name} missing'] / max(1, total[name]):.1%}"]
        print("|", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
