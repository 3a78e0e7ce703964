"""`--format markdown`: one short summary of a change, for a pull-request comment or a job summary."""

import re
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from tell_server.check.gates import Outcome
from tell_server.output.escaping import as_markdown
from tell_server.output.terminal import counted, echo, safe
from tell_server.output.view import CAUTION, Alert, Run, View, added_in_words, number_of_findings
from tell_server.workspace.files import name_in_repository

_FINDINGS, _LISTED, _LONGEST = 5, 10, 800
_MENTION = re.compile(r"@|#(?=\d)|(?<=GH)-(?=\d)", re.IGNORECASE)


class Item(NamedTuple):
    rank: tuple[bool, bool, bool, float]
    line: str


class Part(NamedTuple):
    row: str
    items: list[Item]
    remarks: list[str]
    used_models: bool


def file_part(view: View) -> Part:
    name = name_in_repository(view.path).as_posix()
    cells = [name, view.result, number_of_findings(len(view.alerts))]
    cells.append(added_in_words(view.added) if view.added else "")
    remarks = [f"- {_text(name)}: {_text(' '.join(view.remarks))}"] if view.remarks else []
    row = f"| {' | '.join(map(_text, cells))} |"
    return Part(row, list(_items(view, name)), remarks, view.assessment.sampled is not None)


def print_run(run: Run[Part]) -> None:
    # The comment keeps TELL from checking its own summary, and lets a bot find the comment to replace.
    echo(["<!-- tell-ignore-file -->", "## TELL"])
    for lines in filter(None, _sections(run)):
        echo(["", *lines])


def _items(view: View, name: str) -> Iterator[Item]:
    """Errors come first, then the files that stand out, and in each the findings that mark exact words."""
    stands_out = view.added.stands_out if view.added else view.fusion.band != "quiet"

    def item(alert: Alert, place: str, words: str, *, is_exact: bool) -> Item:
        rank = alert.severity == "error", stands_out, is_exact, alert.finding.llr
        return Item(rank, f"**{_text(place)}** {_text(f'{words} ({alert.rule})')}")

    for alert in {alert.rule: alert for alert in reversed(view.findings)}.values():
        # A headline quotes the words itself.
        quotation = "" if alert.finding.headline else f"“{alert.place.words(80)}”: "
        words = f"{quotation}{alert.fault} {alert.remedy}"
        yield item(alert, alert.place.in_file(name), words, is_exact=True)
    for alert in view.passages:
        yield item(alert, f"{name}, {alert.place.extent}", f"{alert.fault} {alert.advice}", is_exact=False)
    for step in view.next_steps[:1] if stands_out and not view.findings else ():
        yield item(step, name, f"{step.problem} {step.instruction}", is_exact=False)


def _sections(run: Run[Part]) -> Iterator[Sequence[str]]:
    notable = sorted(filter(_stands_out, run.outcomes), key=lambda each: -(each.added or each).total)
    yield [_opening(run, len(notable))]
    if notable:
        head = ["| file | whole file | findings | new text |", "| --- | --- | --- | --- |"]
        yield [*head, *(outcome.shown.row for outcome in notable[:_LISTED])]
    items = sorted((item for part in run.parts for item in part.items), key=attrgetter("rank"), reverse=True)
    yield from _listed("To fix first", [f"{n}. {item.line}" for n, item in enumerate(items, 1)], _FINDINGS)
    yield from _listed("A gate was reached", [f"- {_text(stop)}" for stop in run.stops], _LISTED)
    yield [_text(line.replace("`", '"')) for line in run.advice[:_LISTED]]
    notes = [f"- {_text(problem.message)}" for problem in run.problems]
    yield from _listed("Notes", [*notes, *(remark for part in run.parts for remark in part.remarks)], _LISTED)
    if run.outcomes:
        models = [] if any(part.used_models for part in run.parts) else ["The language models did not run."]
        yield [" ".join([CAUTION, _text(run.rates_in_words), *models])]


def _opening(run: Run[Part], notable: int) -> str:
    checked = f"TELL checked {counted(len(run.outcomes), 'file')} for text that reads like a model's."
    added = [f"In all, this change **{added_in_words(run.added)}**."] if run.added else []
    files = "1 file stands out." if notable == 1 else f"{notable or 'No'} files stand out."
    return " ".join([checked, *added, files])


def _stands_out(outcome: Outcome[Part]) -> bool:
    """In a change, old text is not the author's to answer for."""
    if outcome.added:
        return outcome.added.band not in ("quiet", None) or bool(outcome.passages)
    return outcome.band not in ("quiet", None) or bool(outcome.passages or outcome.facts)


def _listed(title: str, lines: Sequence[str], most: int) -> Iterator[Sequence[str]]:
    if lines:
        yield from ([f"### {title}"], lines[:most])
    if len(lines) > most:
        yield [f"And {len(lines) - most:,} more, which a check in the terminal shows."]


def _text(words: str) -> str:
    """GitHub finds mentions after it has read the escapes, so an unseen word joiner breaks each one."""
    return as_markdown(_MENTION.sub("\\g<0>\u2060", safe(words[:_LONGEST])))
