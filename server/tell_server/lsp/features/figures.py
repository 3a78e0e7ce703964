"""Each paragraph's score, at its end. The other figures are in the tooltip, as editors cut a long hint."""

from lsprotocol import types

from tell_engine.paragraphs import Paragraph
from tell_engine.text import Span
from tell_server.lsp.snapshot import Snapshot
from tell_server.output.view import signed


def hints(snapshot: Snapshot, shown: Span) -> list[types.InlayHint]:
    if not snapshot.settings.inlay_hints:
        return []
    first, last = map(snapshot.document.block_from, shown)
    return [
        types.InlayHint(
            # At the end of the line, which is past any markup that closes the paragraph.
            snapshot.text.position(snapshot.document.lines.span(snapshot.text.locate(paragraph.end)[0])[1]),
            f"TELL {signed(paragraph.total, 1)}",
            tooltip="\n\n".join(f"{name}: {meaning}" for name, meaning in paragraph_figures(paragraph)),
            padding_left=True,
        )
        for paragraph in snapshot.assessment.paragraphs_among(range(max(first, 0), last + 1))
        if shown[0] <= paragraph.end
        if paragraph.total or paragraph.figures
    ]


def paragraph_figures(paragraph: Paragraph) -> list[tuple[str, str]]:
    """Each figure that was measured, with its meaning."""
    figures = []
    if paragraph.weighed:
        meaning = "above 0 it reads more like a machine, and below 0 more like a person."
        figures.append((f"Paragraph score {signed(paragraph.total, 1)}", meaning))
    return figures + [(figure.label, figure.meaning) for figure in paragraph.figures.values()]
