"""The notes study: how far TELL marks the sentences that editors mark, and how often it troubles people."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tell_engine.assessment import Assessment
from tell_engine.errors import TellError
from tell_engine.text import Span, parse
from tell_fit.evaluation.metrics import Share, share_of
from tell_fit.evaluation.outcomes import Bench
from tell_fit.evaluation.tables import table
from tell_fit.noted import read_labels

_NOTE = "note."


class _Sentence(NamedTuple):
    label: str
    """Who wrote its text."""
    readers: list[list[str]]
    """The kinds of note that each reader gave it."""
    rules: set[str]
    """Of TELL's findings in it."""

    @property
    def kinds(self) -> set[str]:
        return {rule.removeprefix(_NOTE) for rule in self.rules if rule.startswith(_NOTE)}


@dataclass(frozen=True)
class Agreement:
    found: Share
    """Of the sentences that every reader marked: those that TELL marks."""
    shared: Share
    """Of the sentences that TELL marks: those that any reader marked."""
    named_alike: Share | None = None
    """For one kind of note, of the same sentences: those to which a reader gave that kind."""


@dataclass(frozen=True)
class NoteFigures:
    sentences: int
    readers_agree: Share
    """Of the sentences that any reader marked: those that all did."""
    agreement: dict[str, Agreement]
    people_words: int
    per_1k: dict[str, float]
    """Findings in 1,000 words of people's writing."""


def notes_study(bench: Bench) -> tuple[NoteFigures, str]:
    sentences = list(_labelled(bench))
    machines = [sentence for sentence in sentences if sentence.label == "machine"]
    agreement = {
        "all findings": _agreement(sentences, lambda sentence: sentence.rules),
        "all findings, in machines' texts": _agreement(machines, lambda sentence: sentence.rules),
        "notes": _agreement(sentences, lambda sentence: sentence.kinds),
        "notes, in machines' texts": _agreement(machines, lambda sentence: sentence.kinds),
    }
    kinds = {kind for sentence in sentences for kind in sentence.kinds.union(*sentence.readers)}
    agreement |= {_NOTE + kind: _agreement_on(kind, sentences) for kind in sorted(kinds)}
    readers_agree = share_of(all(sentence.readers) for sentence in sentences if any(sentence.readers))
    figures = NoteFigures(len(sentences), readers_agree, agreement, *_in_peoples_writing(bench))
    return figures, _tables(figures)


def _labelled(bench: Bench) -> Iterator[_Sentence]:
    """Each text is checked whole, as its writer would check it, though only a part may have been labelled."""
    readers, rows = list(map(read_labels, bench.labels)), {row.id: row for row in bench.every_row}
    places = [{name: [each[:2] for each in own] for name, own in reader.items()} for reader in readers]
    if any(own != places[0] for own in places):
        raise TellError("every file of labels must list the same sentences")
    if unknown := sorted(places[0].keys() - rows.keys()):
        raise TellError(f"{bench.labels[0]}: no text to be measured has the id {unknown[0]!r}")
    for done, (name, spans) in enumerate(places[0].items(), 1):
        for index, rules in enumerate(_rules_in(spans, bench.assess(parse(rows[name].text)))):
            yield _Sentence(rows[name].label, [reader[name][index][2] for reader in readers], rules)
        bench.progress("Checking labelled texts", done, len(places[0]))


def _rules_in(sentences: Sequence[Span], result: Assessment) -> list[set[str]]:
    """A finding that runs over several sentences counts for the first."""
    rules: list[set[str]] = [set() for _ in sentences]
    for finding in result.findings:
        for own, (start, end) in zip(rules, sentences, strict=True):
            if finding.start < end and start < finding.end:
                own.update(each.rule for each in (finding, *finding.also))
                break
    return rules


def _agreement(sentences: Sequence[_Sentence], marks: Callable[[_Sentence], set[str]]) -> Agreement:
    return Agreement(
        share_of(bool(marks(sentence)) for sentence in sentences if all(sentence.readers)),
        share_of(any(sentence.readers) for sentence in sentences if marks(sentence)),
    )


def _agreement_on(kind: str, sentences: Sequence[_Sentence]) -> Agreement:
    marked = [sentence for sentence in sentences if kind in sentence.kinds]
    return Agreement(
        share_of(kind in each.kinds for each in sentences if all(kind in own for own in each.readers)),
        share_of(any(sentence.readers) for sentence in marked),
        share_of(any(kind in own for own in sentence.readers) for sentence in marked),
    )


def _in_peoples_writing(bench: Bench) -> tuple[int, dict[str, float]]:
    people, words, rules = [row for row in bench.rows if row.label == "human"], 0, list[str]()
    for done, row in enumerate(people, 1):
        result = bench.assess(parse(row.text))
        words += result.document.words
        rules += [finding.rule for finding in result.findings]
        bench.progress("Checking people's texts", done, len(people))
    counts = {"all findings": len(rules), "notes": sum(rule.startswith(_NOTE) for rule in rules)}
    return words, {name: 1000 * count / words for name, count in counts.items() if words}


def _tables(figures: NoteFigures) -> str:
    agreement = (
        [name, *(share or "" for share in vars(row).values())] for name, row in figures.agreement.items()
    )
    rates = ([name, f"{rate:.2f}"] for name, rate in figures.per_1k.items())
    return "\n\n".join(
        [
            f"### {figures.sentences:,} labelled sentences",
            f"Of those that any reader marked, all marked {figures.readers_agree}.",
            table(["", "found", "shared", "named alike"], agreement),
            f"### {figures.people_words:,} words of people's writing",
            table(["", "in 1,000 words"], rates),
        ]
    )
