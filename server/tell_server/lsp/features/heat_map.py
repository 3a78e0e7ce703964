"""Each sentence shaded by the probe's evidence about it."""

import re
from collections.abc import Iterator

from lsprotocol import types

from tell_engine.fusion import odds_in_words
from tell_engine.instruments.probe import sentence_llrs
from tell_engine.text import Block
from tell_server.lsp.snapshot import Snapshot

LEGEND = types.SemanticTokensLegend(["tellTop10", "tellTop100", "tellTop1000", "tellRare"], [])
"""Orange, yellow, no shade and blue. Users' colour schemes refer to these names."""
KEY = "Heat map: orange is most like a machine, then yellow; blue a person"
_SHADES_FROM = (2.5, 1.0, -1.5)
"""The LLR at which each shade but the last begins."""
_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")


def heat_map(snapshot: Snapshot) -> types.SemanticTokens:
    blocks = snapshot.document.blocks if snapshot.settings.heat_map else ()
    data: list[int] = []
    last_line = last_column = reached = 0
    for start, end, llr in sorted(sentence for block in blocks for sentence in _sentences(snapshot, block)):
        shade = sum(llr < least for least in _SHADES_FROM)
        # The protocol allows no token across lines, and no overlap, as when a footnote is inside a sentence.
        for piece in _LINE.finditer(snapshot.text.source, max(start, reached), end):
            (line, column), (_, end_column) = map(snapshot.text.locate, piece.span())
            step = column - last_column if line == last_line else column
            data += [line - last_line, step, end_column - column, shade, 0]
            last_line, last_column, reached = line, column, piece.end()
    return types.SemanticTokens(data)


def shade_at(snapshot: Snapshot, block: Block, offset: int) -> str | None:
    """What the colour under the pointer means."""
    for start, end, llr in _sentences(snapshot, block) if snapshot.settings.heat_map else ():
        if start <= offset < end:
            return f"the evidence in this sentence {odds_in_words(llr)}. One sentence alone shows little."
    return None


def _sentences(snapshot: Snapshot, block: Block) -> Iterator[tuple[int, int, float]]:
    """The span of each in the source, and its LLR."""
    for span, llr in sentence_llrs(block.prose, snapshot.assessment.context).items():
        yield *block.back(*span), llr
