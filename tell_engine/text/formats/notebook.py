"""Jupyter notebooks. Each Markdown cell is parsed by itself, as Jupyter does. The rest is left out."""

import json
from collections.abc import Iterator

from tell_engine.errors import TellError
from tell_engine.text import left_out
from tell_engine.text.blocks import Content
from tell_engine.text.extracted import MAX_CHARACTERS, Extracted, Place, damaged, require_at_most
from tell_engine.text.formats import markdown
from tell_engine.text.offsets import OffsetMap
from tell_engine.text.tidy import SURROGATE

MAX_VALUES = 5_000_000
"""Each takes up to 200 bytes of memory, however few it takes in the file."""
MAX_CELLS = 20_000

_NOT_MARKDOWN = "Code cells, raw cells and outputs are not Markdown, so they were left out of the check"


def extract(data: bytes) -> Extracted:
    require_at_most(sum(map(data.count, b",[{")), MAX_VALUES, "JSON values")
    try:
        cells = list(_cells(data))
    except RecursionError as error:
        raise TellError("its JSON is nested too deeply to read") from error
    except json.JSONDecodeError as error:
        raise damaged(f"a Jupyter notebook (see line {error.lineno})", data) from error
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise damaged("a Jupyter notebook", data) from error
    require_at_most(sum(bool(text) for _, text, _ in cells), MAX_CELLS, "Markdown cells")
    require_at_most(sum(len(text) for _, text, _ in cells), MAX_CHARACTERS, "characters")
    content, places, at = Content(), [], 0
    for number, text, unread in cells:
        places.append(Place("cell", number, at))
        # Only the first cell can have front matter. In a later one, dashes are a horizontal rule.
        content.extend(markdown.read(text) if number == 1 else markdown.read_body(text), OffsetMap(shift=at))
        content.skip(_NOT_MARKDOWN, unread, (at, at))
        at += len(text) + 1
    return Extracted("\n".join(text for _, text, _ in cells), content, places)


def _cells(data: bytes) -> Iterator[tuple[int, str, str]]:
    """For each cell that has prose: its number, its Markdown with a line end, and the text that is unread."""
    notebook = json.loads(data)
    if "worksheets" in notebook:
        raise TellError("it is in the notebook format of before 2015; open it in Jupyter and save it again")
    for number, cell in enumerate(notebook["cells"], 1):
        text = SURROGATE.sub("\ufffd", "".join(cell.get("source", "")))
        if cell["cell_type"] != "markdown":
            outputs = cell.get("outputs", ())
            shown = [each.get("text") or each.get("data", {}).get("text/markdown", "") for each in outputs]
            texts = text, *map("".join, shown)
            reason = left_out.CODE if cell["cell_type"] == "code" else _NOT_MARKDOWN
            if unread := [each for each in texts if left_out.words_in_sentences(each, reason)]:
                yield number, "", "\n\n".join(unread)
        elif text.strip():
            yield number, text.removesuffix("\n") + "\n", ""
