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
        if paragraph.total or paragraph.perplexity is not None
    ]


def paragraph_figures(paragraph: Paragraph) -> list[tuple[str, str]]:
    """Each figure that was measured, with its meaning."""
    figures = []
    if paragraph.weighed:
        meaning = "above 0 it reads more like a machine, and below 0 more like a person."
        figures.append((f"Paragraph score {signed(paragraph.total, 1)}", meaning))
    if paragraph.perplexity is not None and paragraph.binoculars is not None:
        figures += [
            (
                f"Perplexity {paragraph.perplexity:.1f}",
                "how hard a language model found the words to guess. Lower is more predictable.",
            ),
            (
                f"Binoculars {paragraph.binoculars:.2f}",
                "how surprising the words are, next to what a model would have written here. "
                "Lower is more like a machine.",
            ),
        ]
    return figures
