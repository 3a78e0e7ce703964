"""The output of `tell voice check`, as text and as JSON."""

import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import click

from tell_engine.text import OBJECT, Document
from tell_engine.voice.distance import Distance
from tell_engine.voice.own_voice import MIN_COMPARED, Comparison, Likeness, Voice
from tell_server.output.as_json import Json, span_json
from tell_server.output.place import place_of
from tell_server.output.terminal import counted, dim, safe, width, wrapped

_MARGIN = 9


class Compared(NamedTuple):
    path: Path
    document: Document
    voice: Voice
    comparison: Comparison | str


def compared_json(result: Compared) -> Json:
    about = {"quality": result.voice.quality, "measure": result.voice.space.name}
    return {
        "path": result.path.as_posix(),
        "words": result.document.words,
        "voice": comparison_json(result.comparison, result.document) | about,
    }


def run_lines(results: Sequence[Compared]) -> Iterator[str]:
    for summary in dict.fromkeys(result.voice.summary for result in results):
        yield from map(dim, wrapped(summary))
    for result in results:
        yield from ("", *_file_lines(result))
    if results:
        yield ""
        yield dim("A difference from your usual style does not show who or what wrote a passage.")


def _file_lines(result: Compared) -> Iterator[str]:
    name, comparison = click.style(safe(result.path), bold=True, underline=True), result.comparison
    if isinstance(comparison, str):
        yield f"{name}  {dim(comparison)}"
        return
    whole, drifting = comparison.whole, comparison.drifting
    standing = click.style("unlike your writing", fg="cyan") if whole.drifts else "like your writing"
    yield f"{name}  {standing}  {dim(_figures(whole.distance))}"
    for sentence in whole.how:
        yield from wrapped(sentence, 2)
    for block, likeness in drifting:
        place = place_of(result.document, *block.span)
        line = (place.label if place.part else str(place.line)).rjust(_MARGIN - 2)
        opening = textwrap.shorten(safe(block.prose.text[:500].replace(OBJECT, "…")), width() - _MARGIN)
        yield from ("", f"{dim(line)}  {opening}", " " * _MARGIN + dim(_figures(likeness.distance)))
        for sentence in likeness.how:
            yield from (click.style(part, fg="cyan") for part in wrapped(sentence, _MARGIN))
    compared = counted(len(comparison.paragraphs), "paragraph")
    if drifting:
        yield ""
    count = len(drifting) or "none"
    yield dim(f"  Unlike your writing: {count} of {compared}. Those under {MIN_COMPARED} words are skipped.")


def _figures(distance: Distance) -> str:
    own = f"your own texts average {distance.usual:.2f}, and seldom pass {distance.limit:.2f}"
    return f"difference {distance.value:.2f}; {own}"


def comparison_json(comparison: Comparison | str, document: Document) -> Json:
    if isinstance(comparison, str):
        unmeasured = dict.fromkeys(("distance", "usual", "limit", "drifts"))
        return {**unmeasured, "differences": [], "paragraphs": [], "reason": comparison}
    paragraphs = [
        span_json(place_of(document, *block.span)) | _likeness_json(likeness)
        for block, likeness in comparison.paragraphs
    ]
    return {**_likeness_json(comparison.whole), "paragraphs": paragraphs, "reason": None}


def _likeness_json(likeness: Likeness) -> Json:
    distance = likeness.distance
    return {
        "distance": round(distance.value, 6),
        "usual": round(distance.usual, 6),
        "limit": round(distance.limit, 6),
        "drifts": likeness.drifts,
        "differences": likeness.how,
    }
