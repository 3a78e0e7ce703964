"""The writer's own lines in a terminal: with a finding marked, or as `--fix` would change them."""

from collections.abc import Iterator
from itertools import groupby

import click

from tell_server.check.batch import Checked
from tell_server.check.fixes import fixable
from tell_server.output.place import Place
from tell_server.output.terminal import bold, dim, safe

_CUT = "…"
_MOST_LINES = 3


def excerpt(place: Place, room: int, colour: str, replacement: str | None) -> list[str]:
    """The line, cut to `room` columns around the span, and the carets that go under it.

    A span that was hard-wrapped is shown on one line. Of one that is too long for that, only the words are.
    """
    source, reach = place.document.source, 2 * room
    marked = _shown(" ".join(source[place.start : min(place.end, place.start + reach)].split()))
    if _cells(marked) > room - 10:
        words = _shown(place.words(room * (_MOST_LINES + 1)))
        return [click.style(line, fg=colour) for line in _wrapped(words, room)]
    before = _shown(source[place.start - min(place.column - 1, reach) : place.start].lstrip())
    after = _shown(source[place.end : place.end + reach].replace("\r", "\n").partition("\n")[0].rstrip())
    spare = room - _cells(marked)
    before = _tail(before, max(spare // 2, spare - _cells(after)))
    after = _head(after, spare - _cells(before))
    carets = " " * _cells(before) + click.style("^" * max(1, _cells(marked)), fg=colour)
    if replacement is not None:
        carets += dim(" " + _head(f"fix: {safe(replacement)}", max(40, room - _cells(before + marked))))
    return [before + click.style(marked, fg=colour, bold=True) + after, carets]


def preview_lines(checked: Checked) -> list[str]:
    document, shown = checked.assessment.document, []
    source, lines = document.source, document.lines
    for line, fixes in groupby(fixable(checked), lambda fix: lines.locate(fix.start)[0]):
        at, old, new = lines.starts[line], "", ""
        for fix in fixes:
            old += _shown(source[at : fix.start]) + click.style(_shown(source[fix.start : fix.end]), fg="red")
            new += _shown(source[at : fix.start]) + click.style(_shown(fix.replacement or ""), fg="green")
            at = fix.end
        rest = _shown(source[at : lines.span(lines.locate(at)[0])[1]])
        shown += [bold(f"{safe(checked.path)}:{line + 1}"), f"- {old}{rest}", f"+ {new}{rest}"]
    return shown


def _wrapped(text: str, room: int) -> Iterator[str]:
    for _ in range(_MOST_LINES - 1):
        if _cells(text) <= room:
            break
        yield (line := _head(text, room).removesuffix(_CUT))
        text = text[len(line) :].lstrip()
    yield _head(text, room)


def _shown(text: str) -> str:
    return safe(text.replace("\t", " "))


def _cells(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _head(text: str, room: int) -> str:
    """As many whole words from the start as fit."""
    if _cells(text) <= room:
        return text
    text = text[: room - 1]
    while _cells(text) >= room > 0:
        text = text[:-1]
    return (text.rpartition(" ")[0] or text) + _CUT


def _tail(text: str, room: int) -> str:
    return _head(text[::-1], room)[::-1]
