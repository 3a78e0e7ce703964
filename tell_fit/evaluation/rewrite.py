"""The rewriting study: how far the loop of `tell revise` lowers a total, and how much meaning is kept."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from tell_engine.assessment import Assessment
from tell_engine.errors import TellError
from tell_engine.fusion import band_of
from tell_engine.instruments.rules.rulebook import JUDGE, Use
from tell_engine.rewriting.excerpt import excerpt_of, why_not_rewritable
from tell_engine.rewriting.loop import Candidate, Revision, RewriteTools, cost, rejections
from tell_engine.text import parse
from tell_fit.corpus import Row
from tell_fit.evaluation.outcomes import Bench, Rewriter
from tell_fit.evaluation.tables import table
from tell_models.readers.meaning import open_meaning

ROUNDS, TEXTS = 20, 5

_WORDS = range(100, 201)
"""The lengths in "Beating the Style Detector"."""
_FEWEST_WORDS = 15
"""A shorter paragraph, such as a greeting, is not worth a round."""


@dataclass(frozen=True)
class Course:
    """What became of one text."""

    id: str
    totals: list[float]
    """Before the first round, and after each."""
    similarity: float
    """By the encoder, between the whole text before and after."""
    least_similarity: float
    """Of the paragraph that changed most."""
    words: tuple[int, int]
    findings: tuple[int, int]
    candidates: list[Candidate]
    before: str
    after: str


def rewrite_study(bench: Bench) -> tuple[list[Course], str]:
    rewriter = bench.rewriter
    assert rewriter
    tools = RewriteTools(rewriter.ask, bench.assess, open_meaning(bench.progress))
    targets = _targets(bench, rewriter.texts)
    courses: list[Course] = []
    for row, assessment in targets:
        revision, totals = Revision(assessment, tools), [assessment.fusion.total]
        for _ in range(rewriter.rounds):
            done = len(courses) * rewriter.rounds + len(totals) - 1
            bench.progress("Rewriting", done, len(targets) * rewriter.rounds)
            revision.round(_next_paragraph(revision), rewriter.candidates)
            totals.append(revision.current.fusion.total)
        courses.append(_course(row, revision, totals, bench))
    return courses, _tables(courses, rewriter)


def _targets(bench: Bench, count: int) -> list[tuple[Row, Assessment]]:
    """The machine texts with the highest totals, and one from each file before a second from any."""
    rows = [row for row in bench.rows if row.label == "machine" and len(row.text.split()) in _WORDS]
    assessed = []
    for done, row in enumerate(rows, 1):
        if _rewritable(assessment := bench.assess(parse(row.text))):
            assessed.append((row, assessment))
        bench.progress("Choosing the texts", done, len(rows))
    if not assessed:
        raise TellError(f"this study needs texts by machines, of {_WORDS[0]} to {_WORDS[-1]} words")
    assessed.sort(key=lambda each: -each[1].fusion.total)
    files = [row.file for row, _ in assessed]
    order = sorted(range(len(assessed)), key=lambda at: files[:at].count(files[at]))
    return [assessed[at] for at in order[:count]]


def _rewritable(assessment: Assessment) -> list[int]:
    document = assessment.document
    return [
        index
        for index, block in enumerate(document.blocks)
        if len(block.prose.words) >= _FEWEST_WORDS and not why_not_rewritable(excerpt_of(document, index))
    ]


def _next_paragraph(revision: Revision) -> int:
    """The worst, counted down by the tries that it has had, so that a stubborn one does not take them all."""

    def need(index: int) -> float:
        return max(cost(revision.current, index), 1) / (1 + len(revision.candidates.get(index, ())))

    return max(_rewritable(revision.original), key=need)


def _course(row: Row, revision: Revision, totals: list[float], bench: Bench) -> Course:
    def similarity(*texts: str) -> float:
        # The second half of a reading stands for the whole text, and has a length of 1.
        one, other = (bench.reader(JUDGE)(Use("", text, "")) for text in texts)
        return float(one[len(one) // 2 :] @ other[len(other) // 2 :])

    first, last = revision.original, revision.current
    old, new = ([block.prose.text for block in each.document.blocks] for each in (first, last))
    return Course(
        row.id,
        totals,
        similarity(" ".join(old), " ".join(new)),
        min(map(similarity, old, new)),
        (first.document.words, last.document.words),
        (len(first.findings), len(last.findings)),
        [candidate for tried in revision.candidates.values() for candidate in tried],
        first.document.source,
        last.document.source,
    )


def _tables(courses: Sequence[Course], rewriter: Rewriter) -> str:
    head = [
        "text",
        "total before",
        "after",
        "band after",
        "findings",
        "words",
        "similarity",
        "least in a paragraph",
    ]
    texts = table(head, map(_row, courses))
    before, after = (fmean(course.totals[at] for course in courses) for at in (0, -1))
    candidates = [candidate for course in courses for candidate in course.candidates]
    counts: Iterable[tuple[str, int]] = [
        ("passed every guard", sum(not each.objections for each in candidates)),
        ("passed, and were better than the text so far", sum(each.kept for each in candidates)),
        *((f"rejected for {guard}", count) for guard, count in rejections(candidates).most_common()),
    ]
    guards = table(
        ["", "candidates", "share"], ([what, n, f"{n / len(candidates):.0%}"] for what, n in counts)
    )
    return (
        f"### Machine texts after {rewriter.rounds} rounds of rewriting\n\n{texts}\n\n"
        f"The mean total went from {before:+.2f} to {after:+.2f}.\n\n"
        f"### What became of the {len(candidates)} candidates\n\n{guards}"
    )


def _row(course: Course) -> list[str]:
    return [
        course.id,
        *(f"{course.totals[at]:+.2f}" for at in (0, -1)),
        band_of(course.totals[-1]),
        *(f"{old} → {new}" for old, new in (course.findings, course.words)),
        *(f"{similarity:.2f}" for similarity in (course.similarity, course.least_similarity)),
    ]
