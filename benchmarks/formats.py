"""Does the same prose give the same result in every format? Needs pandoc on the PATH.

    python benchmarks/formats.py CORPUS/eval [--texts 200] [--words 400] [--only docx,pdf] [--show]

Markdown texts of the corpus are converted by pandoc, and checked without models before and after.
PDFs are made from the Word files by LibreOffice, so they need `soffice` on the PATH.
"""

import argparse
import json
import random
import re
import subprocess
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from tell_engine.text import parse
from tell_engine.text.document import parse_source
from tell_engine.text.extracted import Source
from tell_engine.text.formats import BY_NAME, MARKDOWN, Format, format_of
from tell_engine.text.prose import WORD
from tell_fit.corpus import read_rows
from tell_server.check.checker import Checker
from tell_server.config.settings import Settings
from tell_server.workspace.files import read_source

FORMATS = ("rst", "asciidoc", "latex", "org", "html", "docx", "odt", "ipynb", "pdf")
"""pandoc has the same names for them."""

CONVERT_ALL = """
local job = pandoc.json.decode(io.read("a"))
-- These writers would fetch each image from its address, so they get one that needs no fetching.
local embeds = {docx = true, odt = true, ipynb = true}
local function inline(image)
  image.src = "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7"
  return image
end
for index, text in ipairs(job.texts) do
  for _, format in ipairs(job.formats) do
    local file = io.open(index .. "." .. format, "wb")
    local document = pandoc.read(text, "gfm")
    file:write(pandoc.write(embeds[format] and document:walk({Image = inline}) or document, format))
    file:close()
  end
end
"""
"""One process converts every text, since pandoc is slow to start."""


def opening(text: str, words: int) -> str:
    """The text up to the end of the line in which the block with that many words ends."""
    document, count = parse(text), 0
    for block in document.blocks:
        if (count := count + len(block.prose.words)) >= words:
            return text[: document.lines.span(document.lines.locate(block.span[1])[0])[1]] + "\n"
    return text


def convert(texts: list[str], names: list[str], folder: Path) -> None:
    """Writes 1.rst, 2.rst and so on."""
    job = {"texts": texts, "formats": list({"docx" if name == "pdf" else name for name in names})}
    subprocess.run(
        ["pandoc", "lua", "-e", CONVERT_ALL], input=json.dumps(job).encode(), cwd=folder, check=True
    )
    if "pdf" in names:
        office = ["soffice", f"-env:UserInstallation={folder.as_uri()}/profile", "--headless"]
        subprocess.check_output([*office, "--convert-to", "pdf", *folder.glob("*.docx")], cwd=folder)


def first_word(marked: str) -> str:
    """LaTeX's commands and HTML's entities are no words."""
    return "".join(WORD.findall(re.sub(r"\\[a-zA-Z]+|&\w+;", " ", marked).lower())[:1])


def result(checker: Checker, source: Source, format: Format) -> tuple[float, Counter[tuple[str, str]]]:
    """The total, and each finding of a phrase or pattern as its rule and its first word."""
    assessment = checker.check(document := parse_source(source, format))
    worded = {rule.tell.id for rule in checker.context.rulebook.rules if rule.structure is None}
    found = (
        (finding.rule, first_word(document.source[finding.start : finding.end]))
        for finding in assessment.findings
        if finding.rule in worded
    )
    return assessment.fusion.total, Counter(found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--texts", type=int, default=200)
    parser.add_argument("--words", type=int, help="cut each text after about this many words")
    parser.add_argument("--only", default=",".join(FORMATS), help="formats, with commas between them")
    parser.add_argument("--show", action="store_true", help="print each difference")
    options = parser.parse_args()

    rows = [row for file in sorted(options.corpus.glob("markdown-*.jsonl.xz")) for row in read_rows(file)]
    rows = random.Random(0).sample(rows, options.texts)
    texts = [opening(row.text, options.words) if options.words else row.text for row in rows]
    checker = Checker(Settings())
    before, names = [result(checker, text, MARKDOWN) for text in texts], options.only.split(",")
    folder = Path((scratch := TemporaryDirectory()).name)
    convert(texts, names, folder)
    findings = sum(found.total() for _, found in before)
    print(f"{len(texts)} texts with {findings} phrase findings in Markdown\n")
    print("| format | findings kept | findings added | total within 1 |\n| --- | --- | --- | --- |")
    for name in names:
        lost = added = close = 0
        for number, (row, (total, found)) in enumerate(zip(rows, before, strict=True), 1):
            file = folder / f"{number}.{name}"
            new_total, new = result(checker, read_source(file), BY_NAME.get(name) or format_of(file.name))
            lost, added = lost + (found - new).total(), added + (new - found).total()
            close += abs(new_total - total) <= 1
            if options.show and (found != new or abs(new_total - total) > 1):
                print(row.id, f"{total:+.1f} {new_total:+.1f}", "lost", *found - new, "added", *new - found)
        print(f"| {name} | {1 - lost / findings:.1%} | {added} | {close / len(texts):.1%} |")
    scratch.cleanup()


if __name__ == "__main__":
    main()
